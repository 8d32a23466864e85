//! Hash tables without a seed, for keys of a few words. Unlike a tree, one that is emptied and filled
//! again does not allocate.

use std::hash::{BuildHasherDefault, Hasher};

use crate::base::mix;

#[expect(clippy::disallowed_types, reason = "it has no seed, and what is listed is sorted")]
pub(crate) type Table<K, V, H = Mixed> = std::collections::HashMap<K, V, BuildHasherDefault<H>>;

#[derive(Default)]
pub(crate) struct Mixed(u64);

impl Hasher for Mixed {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64((*byte).into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// For the handle of a list, which is a hash already.
#[derive(Default)]
pub(crate) struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |bits, byte| bits << 8 | u64::from(*byte));
    }

    fn write_u64(&mut self, bits: u64) {
        self.0 = bits >> 3 ^ bits << 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
