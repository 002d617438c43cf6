use super::Color;

/// a1 is 0, h1 is 7, h8 is 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index & 63)
    }

    #[inline(always)]
    pub const fn at(file: u8, rank: u8) -> Self {
        Self::new(rank * 8 + file)
    }

    /// Masked, so that tables of 64 need no bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// Returns the square of the same file, seen from the other side.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self(self.0 ^ 0b111_000)
    }

    /// Returns the square as `color` sees it, with its own back rank first.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    #[inline(always)]
    pub const fn offset(self, delta: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(delta))
    }

    /// Returns the distance in king moves.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }
}
