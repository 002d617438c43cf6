//! Numbers the rows of weights.

/// A row for each combination of some small numbers.
#[derive(Clone, Copy)]
pub struct Family<const N: usize> {
    pub first: usize,
    pub sizes: [usize; N],
}

impl<const N: usize> Family<N> {
    pub const fn end(self) -> usize {
        let mut rows = 1;
        let mut place = 0;
        while place < N {
            rows *= self.sizes[place];
            place += 1;
        }
        self.first + rows
    }

    /// A number past its size counts as the largest.
    #[inline(always)]
    pub fn row(self, numbers: [usize; N]) -> u16 {
        let mut offset = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            offset = offset * size + number.min(size - 1);
        }
        (self.first + offset) as u16
    }
}

/// Lays families out one after another from `$first`, and names their end.
macro_rules! families {
    ($first:expr => $visibility:vis $end:ident;) => {
        $visibility const $end: usize = $first;
    };
    ($first:expr => $visibility:vis $end:ident; $(#[$doc:meta])* $name:ident $sizes:tt, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: Family<{ $sizes.len() }> = Family { first: $first, sizes: $sizes };
        families!($name.end() => $visibility $end; $($rest)*);
    };
}

pub(super) use families;
