//! Changes the names in a class file's constant pool.

use super::ClassFile;
use super::error::{PatchError, Refusal};
use super::pool::tag;
use super::reader::Reader;

/// Passes each text of the pool through `rename`.
pub fn rename(class: &[u8], rename: impl Fn(&str) -> String) -> Result<Vec<u8>, PatchError> {
    let file = ClassFile::parse(class)?;
    let entries_start = file.pool_span.start + size_of::<u16>();
    let (mut output, mut reader) = (class[..entries_start].to_vec(), Reader::new(&class[entries_start..]));
    while entries_start + reader.position() < file.pool_span.end {
        let tag = reader.u8()?;
        output.push(tag);
        if tag == tag::UTF8 {
            let old = reader.table(1)?;
            let new = str::from_utf8(old).map_or_else(|_| old.to_vec(), |old| rename(old).into_bytes());
            output.extend(u16::try_from(new.len()).map_err(|_| Refusal::PoolFull)?.to_be_bytes());
            output.extend(new);
        } else {
            output.extend(reader.take(tag::fixed_length(tag)?)?);
        }
    }
    output.extend(&class[file.pool_span.end..]);
    Ok(output)
}
