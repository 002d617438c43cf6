//! The transposition table.
//!
//! An entry is one atomic word, so threads share the table without locks. Quiescence only reads it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bitflags::bitflags;

use super::score;
use crate::memory::{Pages, prefetch};
use crate::types::Move;

const SLOTS: usize = 4;
const DEEPEST: i32 = 127;
const AGES: u8 = 8;
const AGE_SHIFT: u32 = 42;
/// The bits from here up are those of the key.
const CHECK_SHIFT: u32 = 45;

type Bucket = [AtomicU64; SLOTS];
const BUCKET_BYTES: usize = size_of::<Bucket>();

bitflags! {
    /// What an entry's value says of the true one. Both flags: it is exact.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bound: u8 {
        const LOWER = 1;
        const UPPER = 2;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best_move: Move,
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
    pub tt_pv: bool,
}

impl TtEntry {
    /// Whether the bound proves a fail high or a fail low against `threshold`.
    #[inline(always)]
    pub fn decides(&self, threshold: i32) -> bool {
        self.bound.contains(if self.value >= threshold { Bound::LOWER } else { Bound::UPPER })
    }

    /// Mates are stored as distances from the position itself.
    #[inline(always)]
    fn moved_by(value: i32, plies: i32) -> i32 {
        if score::is_mate(value) { value + value.signum() * plies } else { value }
    }

    #[inline(always)]
    fn pack(&self, key: u64, ply: usize, age: u8) -> u64 {
        u64::from(self.best_move.0)
            | u64::from(Self::moved_by(self.value, ply as i32) as u16) << 16
            | u64::from(self.depth.min(DEEPEST) as u8) << 32
            | u64::from(self.tt_pv) << 39
            | u64::from(self.bound.bits()) << 40
            | u64::from(age) << AGE_SHIFT
            | key >> CHECK_SHIFT << CHECK_SHIFT
    }

    /// An empty slot gives an entry with no bound and no move, so it needs no test of its own.
    #[inline(always)]
    fn unpack(bits: u64, ply: usize) -> Self {
        Self {
            best_move: Move(bits as u16),
            value: Self::moved_by(i32::from((bits >> 16) as i16), -(ply as i32)),
            depth: (bits >> 32) as i32 & DEEPEST,
            tt_pv: bits >> 39 & 1 != 0,
            bound: Bound::from_bits_truncate((bits >> 40) as u8),
        }
    }
}

/// One thread's handle on the shared entries. Only a leading part of them may be in use.
#[derive(Clone)]
pub struct TranspositionTable {
    /// Keeps `buckets` alive.
    _memory: Arc<Pages<[u64; SLOTS]>>,
    buckets: *const Bucket,
    capacity: usize,
    /// A power of two, at most `capacity`.
    in_use: usize,
    age: u8,
}

// SAFETY: the pointer leads to atomics, in memory that the handle keeps alive.
unsafe impl Send for TranspositionTable {}

impl TranspositionTable {
    /// Reserves the largest power of two within `bytes`. Pages cost nothing until they are used.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let capacity = 1 << (bytes / BUCKET_BYTES).max(1).ilog2();
        let mut memory = Pages::<[u64; SLOTS]>::try_zeroed(capacity)?;
        let buckets = memory.as_mut_ptr().cast::<Bucket>();
        Ok(Self { _memory: Arc::new(memory), buckets, capacity, in_use: capacity, age: 0 })
    }

    #[inline(always)]
    fn all(&self) -> &[Bucket] {
        // SAFETY: `new` mapped so many zeroed, aligned buckets, which are only reached as atomics.
        unsafe { std::slice::from_raw_parts(self.buckets, self.capacity) }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.all()[key as usize & (self.in_use - 1)]
    }

    pub fn slots_in_use(&self) -> u64 {
        (self.in_use * SLOTS) as u64
    }

    /// Empties the table and goes on with at most `bytes` of it, a power of two.
    pub fn clear_to(&mut self, bytes: usize) {
        self.in_use = (bytes / BUCKET_BYTES).min(self.capacity);
        self.age = 0;
        self.slots().iter().for_each(|word| word.store(0, Relaxed));
    }

    /// Doubles the part in use, if there is room. Each entry is copied to both of its possible
    /// places, and the useless copy is replaced in time.
    pub fn grow(&mut self) -> bool {
        let has_room = self.in_use < self.capacity;
        if has_room {
            let (old, new) = self.all().split_at(self.in_use);
            for (from, to) in old.iter().flatten().zip(new.iter().flatten()) {
                to.store(from.load(Relaxed), Relaxed);
            }
            self.in_use *= 2;
        }
        has_room
    }

    /// Becomes a copy of a table of the same capacity.
    pub fn copy_from(&mut self, other: &Self) {
        self.in_use = other.in_use;
        self.age = other.age;
        for (to, from) in self.slots().iter().zip(other.slots()) {
            to.store(from.load(Relaxed), Relaxed);
        }
    }

    /// Takes in what a copy has learned at the present age, unless this table knows better.
    pub fn absorb(&self, copy: &Self) {
        for (place, (slot, others)) in self.slots().iter().zip(copy.slots()).enumerate() {
            let bits = others.load(Relaxed);
            if bits != 0 && bits != slot.load(Relaxed) && self.staleness(bits) == 0 {
                let key = bits >> CHECK_SHIFT << CHECK_SHIFT | (place / SLOTS) as u64;
                let entry = TtEntry::unpack(bits, 0);
                if entry.depth >= self.probe(key, 0).depth {
                    self.store(key, 0, entry);
                }
            }
        }
    }

    fn slots(&self) -> &[AtomicU64] {
        self.all()[..self.in_use].as_flattened()
    }

    #[inline(always)]
    fn staleness(&self, bits: u64) -> i32 {
        i32::from(self.age.wrapping_sub((bits >> AGE_SHIFT) as u8) % AGES)
    }

    /// The thousandths of a sample of slots that have been written at the present age.
    pub fn hashfull(&self) -> usize {
        let sample = self.slots().iter().take(1000).map(|slot| slot.load(Relaxed));
        let size = sample.len();
        1000 * sample.filter(|&bits| bits != 0 && self.staleness(bits) == 0).count() / size
    }

    /// Makes the present entries easier to replace.
    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> TtEntry {
        let mut found = 0;
        // Backwards, since empty slots come last and match a key whose check is 0.
        for slot in self.bucket(key).iter().rev() {
            let bits = slot.load(Relaxed);
            found = std::hint::select_unpredictable(belongs_to(bits, key), bits, found);
        }
        TtEntry::unpack(found, ply)
    }

    /// Takes the position's own slot, or else the one that is worth least.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        /// A shallower result replaces one for the same position unless it is this much shallower.
        const DEPTH_TOLERANCE: i32 = 4;
        /// The plies of depth that one step of age takes off an entry's worth.
        const AGE_PENALTY: i32 = 2;

        let bucket = self.bucket(key);
        let mut worth_then_slot = i32::MAX;
        for (index, slot) in (0..).zip(bucket) {
            let bits = slot.load(Relaxed);
            let worth = TtEntry::unpack(bits, ply).depth - AGE_PENALTY * self.staleness(bits);
            let worth = if belongs_to(bits, key) {
                -2 * DEEPEST
            } else if bits == 0 {
                -DEEPEST
            } else {
                worth
            };
            worth_then_slot = worth_then_slot.min(worth * SLOTS as i32 + index);
        }
        let slot = &bucket[worth_then_slot as usize % SLOTS];
        let bits = slot.load(Relaxed);
        if belongs_to(bits, key) {
            let old = TtEntry::unpack(bits, ply);
            if !entry.bound.is_all()
                && entry.depth + DEPTH_TOLERANCE <= old.depth
                && self.staleness(bits) == 0
            {
                return;
            }
            if !entry.best_move.is_some() {
                entry.best_move = old.best_move;
            }
        }
        slot.store(entry.pack(key, ply, self.age), Relaxed);
    }
}

#[inline(always)]
fn belongs_to(bits: u64, key: u64) -> bool {
    (bits ^ key) >> CHECK_SHIFT == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    const MISSING: TtEntry =
        TtEntry { best_move: Move::NONE, value: 0, depth: 0, bound: Bound::empty(), tt_pv: false };

    #[test]
    fn entries_survive_growth_but_not_clearing() {
        let mut table = TranspositionTable::new(1 << 20).unwrap();
        table.clear_to(1 << 12);
        let key = 0xFEDC_BA98_7654_3FFF;
        let entry = TtEntry { value: -37, depth: 9, bound: Bound::UPPER, ..MISSING };
        table.store(key, 0, entry);
        while table.grow() {}
        assert_eq!(table.probe(key, 0), entry);
        assert_eq!(table.probe(key ^ 1 << 63, 0), MISSING);

        table.clear_to(1 << 12);
        while table.grow() {}
        assert_eq!(table.probe(key, 0), MISSING);
    }

    #[test]
    fn a_table_takes_in_the_deeper_entries_of_its_copy() {
        let [mut table, mut copy] = [0; 2].map(|_| TranspositionTable::new(1 << 14).unwrap());
        let at = |depth| TtEntry { depth, bound: Bound::all(), ..MISSING };
        let keys = [1 << 63 | 5, 1 << 62 | 5, 1 << 61 | 0x40];
        table.clear_to(1 << 12);
        table.store(keys[0], 0, at(3));
        copy.copy_from(&table);
        assert_eq!(copy.probe(keys[0], 0), at(3));

        table.store(keys[1], 0, at(8));
        for key in keys {
            copy.store(key, 0, at(5));
        }
        table.absorb(&copy);
        assert_eq!(keys.map(|key| table.probe(key, 0).depth), [5, 8, 5]);
    }

    #[test]
    fn a_mate_found_at_one_ply_is_counted_from_another() {
        let table = TranspositionTable::new(1 << 12).unwrap();
        table.store(7, 5, TtEntry { value: score::mated_at(9), bound: Bound::all(), ..MISSING });
        assert_eq!(table.probe(7, 1).value, score::mated_at(5));
    }
}
