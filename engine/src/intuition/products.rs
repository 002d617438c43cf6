//! What the evaluation network sees: the products of its accumulators' neurons, as weighted rows.

/// The embedded evaluation network has this many.
pub const PRODUCTS: usize = 512;
/// Smaller products and changes are left out, since most are small and each costs a row.
const LEAST_PRODUCT: u8 = 4;
const LEAST_CHANGE: u8 = 12;
/// A row has a factor of 1 at these sizes.
const PRODUCT_UNIT: f32 = 64.0;
const CHANGE_UNIT: f32 = 32.0;

/// A row, and the factor that it is added with.
pub type WeightedRow = (u16, f32);

/// The first half is for the side to move.
#[derive(Clone, Copy)]
pub struct Products([u8; PRODUCTS]);

impl Products {
    #[inline(always)]
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.try_into().expect("intuition is made for the embedded network's width"))
    }

    /// Returns the products as they would be with the other side to move.
    #[inline(always)]
    pub fn passed(mut self) -> Self {
        self.0.rotate_left(PRODUCTS / 2);
        self
    }

    /// Adds a row for each large product. Their family starts at `first`.
    #[inline(always)]
    pub fn list(&self, first: usize, rows: &mut Vec<WeightedRow>) {
        self.list_differences(&Self([0; PRODUCTS]), LEAST_PRODUCT, PRODUCT_UNIT, first, rows);
    }

    /// Adds a row for each product that is far from what it was.
    #[inline(always)]
    pub fn list_changes(&self, before: &Self, first: usize, rows: &mut Vec<WeightedRow>) {
        self.list_differences(before, LEAST_CHANGE, CHANGE_UNIT, first, rows);
    }

    #[inline(always)]
    fn list_differences(
        &self,
        other: &Self,
        least: u8,
        unit: f32,
        first: usize,
        rows: &mut Vec<WeightedRow>,
    ) {
        const BITS: usize = u64::BITS as usize;
        for start in (0..PRODUCTS).step_by(BITS) {
            // A mask of the large ones takes one vector comparison, where a branch for each would be slow.
            let mut large = 0_u64;
            for bit in 0..BITS {
                let is_large = self.0[start + bit].abs_diff(other.0[start + bit]) >= least;
                large |= u64::from(is_large) << bit;
            }
            while large != 0 {
                let place = start + large.trailing_zeros() as usize;
                large &= large - 1;
                let difference = f32::from(self.0[place]) - f32::from(other.0[place]);
                rows.push(((first + place) as u16, difference / unit));
            }
        }
    }
}
