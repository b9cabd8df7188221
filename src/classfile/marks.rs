//! Finds a method's annotations that have no elements.

use super::ClassFile;

/// `mark` is the index of the annotation's descriptor, in the pool that these annotations refer to.
pub fn has_mark(annotations: &[u8], mark: u16) -> bool {
    let [high, low] = mark.to_be_bytes();
    // Its type's index, then a count of zero.
    annotations.windows(4).any(|bytes| bytes == [high, low, 0, 0])
}

impl ClassFile<'_> {
    /// `mark` is the annotation's descriptor.
    pub fn is_marked(&self, name: &str, descriptor: &str, mark: &[u8]) -> bool {
        let annotations = self.method(name, descriptor).and_then(|it| it.attribute(b"RuntimeVisibleAnnotations"));
        annotations.is_some_and(|it| self.pool.texts().any(|(index, text)| text == mark && has_mark(it.body, index)))
    }
}
