//! What holds at each instruction of a method, worked out without loading a class.

mod flow;
mod guards;
mod lines;
mod simulation;
pub mod stack_map;
mod types;
mod variables;
mod widening;

pub use flow::Flow;
pub use guards::Guards;
pub use lines::{LineFacts, NoSuchLine};
pub use simulation::State;
pub use types::{ClassName, Signature, Type};
pub use variables::{Variable, Variables};
