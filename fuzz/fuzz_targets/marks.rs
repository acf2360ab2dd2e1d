#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puzc::fuzzing::marks(bytes));
