//! The cap on clients. Silent ones give way to newcomers, so that they cannot lock an operator out.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};

use crate::sync::Locking;

#[derive(Clone)]
pub struct ConnectionLimit {
    capacity: usize,
    /// Oldest first.
    open: Arc<Mutex<Vec<Admitted>>>,
}

struct Admitted {
    stream: Arc<UnixStream>,
    is_idle: bool,
}

/// Given up when dropped.
pub struct Connection {
    limit: ConnectionLimit,
    stream: Arc<UnixStream>,
}

impl ConnectionLimit {
    pub fn new(capacity: usize) -> ConnectionLimit {
        ConnectionLimit { capacity, open: Arc::default() }
    }

    /// `None` if every connection has a request under way.
    pub fn admit(&self, stream: &Arc<UnixStream>) -> Option<Connection> {
        let mut open = self.open.locked();
        if open.len() >= self.capacity {
            let oldest_idle = open.iter().position(|admitted| admitted.is_idle)?;
            // This wakes its thread, which then ends.
            let _ = open.remove(oldest_idle).stream.shutdown(Shutdown::Both);
        }
        open.push(Admitted { stream: Arc::clone(stream), is_idle: true });
        Some(Connection { limit: self.clone(), stream: Arc::clone(stream) })
    }

    pub fn any_is_busy(&self) -> bool {
        self.open.locked().iter().any(|admitted| !admitted.is_idle)
    }
}

impl Connection {
    pub fn stream(&self) -> &UnixStream {
        &self.stream
    }

    /// Protects the connection from eviction. False if it is too late.
    pub fn hold(&self) -> bool {
        let mut open = self.limit.open.locked();
        let own = open.iter_mut().find(|admitted| Arc::ptr_eq(&admitted.stream, &self.stream));
        own.map(|admitted| admitted.is_idle = false).is_some()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.limit.open.locked().retain(|admitted| !Arc::ptr_eq(&admitted.stream, &self.stream));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_idle_client_gives_way_and_a_busy_one_never() {
        let limit = ConnectionLimit::new(3);
        let arrive = || limit.admit(&Arc::new(UnixStream::pair().unwrap().0));
        let [busy, older, younger] = [(); 3].map(|()| arrive().unwrap());
        assert!(busy.hold());

        let newcomer = arrive().unwrap();
        assert_eq!([&busy, &older, &younger, &newcomer].map(Connection::hold), [true, false, true, true]);
        assert!(arrive().is_none());
        drop(busy);
        assert!(arrive().is_some());
    }
}
