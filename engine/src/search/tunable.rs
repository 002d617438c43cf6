//! Parameters that are constants in the product, and variables under the feature `tuning`.

#[cfg(feature = "tuning")]
pub struct Tunable {
    pub name: &'static str,
    pub step: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub value: std::sync::atomic::AtomicI32,
}

macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal, $range:expr;)+) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tuning")]
                return TUNABLES[Index::$name as usize].value.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tuning"))]
                $value
            }
        )+

        #[cfg(feature = "tuning")]
        #[allow(non_camel_case_types, reason = "named as the parameters are")]
        enum Index {
            $($name),+
        }

        #[cfg(feature = "tuning")]
        pub static TUNABLES: [super::tunable::Tunable; [$($step),+].len()] = [$(
            super::tunable::Tunable {
                name: stringify!($name),
                step: $step,
                range: $range,
                value: std::sync::atomic::AtomicI32::new($value),
            }
        ),+];
    };
}

pub(super) use tunable;
