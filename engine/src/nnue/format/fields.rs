//! Reads a file's fields in order.

use bytemuck::Pod;

use super::NetworkError::{self, Damaged};
use crate::memory::Pages;

// Files are little-endian, and their tables are copied as they are.
const _: () = assert!(cfg!(target_endian = "little"));

pub struct Fields<'a>(pub &'a [u8]);

pub fn require(holds: bool, fault: &'static str) -> Result<(), NetworkError> {
    if holds { Ok(()) } else { Err(Damaged(fault)) }
}

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..count).ok_or(Damaged("it is cut short"))
    }

    pub fn one<T: Pod>(&mut self) -> Result<T, NetworkError> {
        self.bytes(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    pub fn many<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, NetworkError> {
        self.bytes(count * size_of::<T>()).map(bytemuck::pod_collect_to_vec)
    }

    pub fn table<T: Pod>(&mut self, count: usize) -> Result<Pages<T>, NetworkError> {
        let bytes = self.bytes(count * size_of::<T>())?;
        let mut table = Pages::zeroed(count);
        bytemuck::cast_slice_mut(&mut table).copy_from_slice(bytes);
        Ok(table)
    }

    pub fn end(self) -> Result<(), NetworkError> {
        require(self.0.is_empty(), "bytes follow its end")
    }
}
