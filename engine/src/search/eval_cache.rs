//! The network's last values. Sibling rows, wider windows and deeper columns all meet the same
//! positions again.

const ENTRIES: usize = 1 << 15;

/// The bits of a key from the sixteenth up, and a value below them. The index vouches for all but
/// one of the others, so what is kept from an earlier search changes no result.
pub struct EvalCache(Box<[u64; ENTRIES]>);

impl EvalCache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> i16) -> i32 {
        let entry = &mut self.0[key as usize % ENTRIES];
        if (*entry ^ key) >> 16 != 0 {
            *entry = key >> 16 << 16 | u64::from(evaluate() as u16);
        }
        i32::from(*entry as i16)
    }
}
