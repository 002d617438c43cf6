//! A root move's bonus. It lives only at the root: the move is searched in a window shifted the
//! other way, so the tree and the hash table only ever see true values. Mates take no bonus.

use super::score::{self, Window};

#[derive(Clone, Copy, Debug, Default)]
pub struct Bonus(i32);

impl Bonus {
    /// Keeps a static value with its bonus well clear of mates.
    const LIMIT: i32 = 1000;

    pub fn new(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::LIMIT, Self::LIMIT))
    }

    pub fn added_to(self, value: i32) -> i32 {
        if score::is_mate(value) { value } else { value + self.0 }
    }

    pub fn taken_from(self, value: i32) -> i32 {
        Self(-self.0).added_to(value)
    }

    /// The true values that fall inside `window` once the bonus is added.
    pub fn shift(self, window: Window) -> Window {
        let alpha = self.taken_from(window.alpha);
        Window { alpha, beta: self.taken_from(window.beta).max(alpha + 1) }
    }
}
