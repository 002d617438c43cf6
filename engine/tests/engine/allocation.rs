use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use plydepth_engine::Depth;
use plydepth_engine::search::{Precision, Request};

use crate::all_moves::{root, searcher};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_search_allocates_nothing() {
    let mut search = searcher();
    let root = root("8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 0 40", "");
    let before = ALLOCATIONS.get();
    let request = Request { precision: Precision::Coarse, ..Request::exact(Depth::clamped(12)) };
    assert!(before > 0 && search.search(&root, request, |_, _| {}) > 10_000);
    assert_eq!(ALLOCATIONS.get(), before);
}
