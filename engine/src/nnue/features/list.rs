/// A list on the stack that can take or refuse an item without a branch. `N` is a power of two, and
/// its users never hold more items than that.
pub struct List<T, const N: usize> {
    items: [T; N],
    length: usize,
}

impl<T: Copy + Default, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], length: 0 }
    }
}

impl<T: Copy, const N: usize> List<T, N> {
    /// Replaces the items by those that `fill` pushes. The length stays in a register meanwhile.
    #[inline(always)]
    pub fn refill(&mut self, fill: impl FnOnce(&mut Filler<T, N>)) {
        let mut filler = Filler { items: &mut self.items, length: 0 };
        fill(&mut filler);
        self.length = filler.length;
    }

    #[inline(always)]
    pub fn map_from<Source: Copy>(&mut self, sources: &[Source], map: impl Fn(Source) -> T) {
        for (item, &source) in self.items.iter_mut().zip(sources) {
            *item = map(source);
        }
        self.length = sources.len();
    }
}

impl<T, const N: usize> std::ops::Deref for List<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

pub struct Filler<'a, T, const N: usize> {
    items: &'a mut [T; N],
    length: usize,
}

impl<T, const N: usize> Filler<'_, T, N> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    /// The list must have room for the item either way.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.items[self.length % N] = item;
        self.length += usize::from(is_wanted);
    }
}
