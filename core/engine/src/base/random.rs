//! Random values without a generator: each is a hash of who asks, when and where.

/// Folds `word` into `hash`, with the finisher of SplitMix64.
pub(crate) const fn mix(hash: u64, word: u64) -> u64 {
    let mut mixed = (hash.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// A number from 0 up to but not including 1.
pub(crate) fn unit(words: &[u64]) -> f64 {
    let hash = words.iter().fold(0, |hash, word| mix(hash, *word));
    (hash >> 11) as f64 / (1u64 << 53) as f64
}
