//! What the typed tree refers to: classes of a running JVM, held weakly.

use crate::compile::{self, Symbols};
use crate::jvm::{Field, Method, WeakClass};

pub struct Loaded;

pub type TypedExpr = compile::TypedExpr<Loaded>;
pub type Statement = compile::Statement<Loaded>;
pub type Effect = compile::Effect<Loaded>;

impl Symbols for Loaded {
    type Class = WeakClass;
    /// With the class that declares it.
    type Field = (WeakClass, Field);
    type Method = (WeakClass, Method);
}
