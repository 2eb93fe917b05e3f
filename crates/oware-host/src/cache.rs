//! Cache hints. They change no result, and do nothing except on x86.

const CACHE_LINE: usize = 64;

/// Hints that `address` is about to be used. Any address is harmless.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, address: *const i8) {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        hint(sse2, address.cast());
    }
}

/// Hints that all of the `T` at `address` is about to be used.
#[inline(always)]
pub fn prefetch_all<T>(address: *const T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        prefetch(address.wrapping_byte_add(offset));
    }
    if align_of::<T>() < CACHE_LINE {
        prefetch(address.wrapping_byte_add(size_of::<T>() - 1));
    }
}
