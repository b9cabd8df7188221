//! Writes the code of hooks, and a method's own code around it.

mod around;
mod body;
mod call_site;
mod checkpoints;
mod constants;
mod deadline;
mod earlier;
mod emitter;
mod exits;
mod jumps;
mod line;
mod protocol;

pub use body::rewrite;
pub use constants::Constants;
pub use earlier::sites_in;
pub use emitter::Emitter;
pub use protocol::Values;
