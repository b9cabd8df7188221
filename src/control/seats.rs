//! The cap on clients. Silent ones give way to newcomers, so that they cannot lock an operator out.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};

use crate::sync::Locking;

#[derive(Clone)]
pub struct Seats {
    capacity: usize,
    /// Oldest first.
    taken: Arc<Mutex<Vec<Occupant>>>,
}

struct Occupant {
    stream: Arc<UnixStream>,
    is_idle: bool,
}

/// Given up when dropped.
pub struct Seat {
    seats: Seats,
    stream: Arc<UnixStream>,
}

impl Seats {
    pub fn new(capacity: usize) -> Seats {
        Seats { capacity, taken: Arc::default() }
    }

    /// `None` if every seat has a request under way.
    pub fn take(&self, stream: &Arc<UnixStream>) -> Option<Seat> {
        let mut taken = self.taken.locked();
        if taken.len() >= self.capacity {
            let oldest_idle = taken.iter().position(|occupant| occupant.is_idle)?;
            // This wakes its thread, which then ends.
            let _ = taken.remove(oldest_idle).stream.shutdown(Shutdown::Both);
        }
        taken.push(Occupant { stream: Arc::clone(stream), is_idle: true });
        Some(Seat { seats: self.clone(), stream: Arc::clone(stream) })
    }

    pub fn any_is_busy(&self) -> bool {
        self.taken.locked().iter().any(|occupant| !occupant.is_idle)
    }
}

impl Seat {
    pub fn stream(&self) -> &UnixStream {
        &self.stream
    }

    /// Protects the seat from eviction. False if it is too late.
    pub fn hold(&self) -> bool {
        let mut taken = self.seats.taken.locked();
        let own = taken.iter_mut().find(|occupant| Arc::ptr_eq(&occupant.stream, &self.stream));
        own.map(|occupant| occupant.is_idle = false).is_some()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.taken.locked().retain(|occupant| !Arc::ptr_eq(&occupant.stream, &self.stream));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_idle_client_gives_way_and_a_busy_one_never() {
        let seats = Seats::new(3);
        let arrive = || seats.take(&Arc::new(UnixStream::pair().unwrap().0));
        let [busy, older, younger] = [(); 3].map(|()| arrive().unwrap());
        assert!(busy.hold());

        let newcomer = arrive().unwrap();
        assert_eq!([&busy, &older, &younger, &newcomer].map(Seat::hold), [true, false, true, true]);
        assert!(arrive().is_none());
        drop(busy);
        assert!(arrive().is_some());
    }
}
