#![cfg_attr(not(feature = "a"), allow(unused))]
#[macro_use]
extern crate a as b;
extern crate self as me;
#[cfg(any(test, all(unix, feature = "b")))]
mod tests { include!("x.rs"); }
#[macro_export]
macro_rules! m { ($n:ident) => { mod $n { use $crate::c; } } }
fn main() { ::a::f(cfg!(feature = "a"), crate::d::<u8>::new()); }
