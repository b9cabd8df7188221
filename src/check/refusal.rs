//! Methods that no rule may take.

use super::Member;
use crate::compile::is_own_class;
use crate::jvm::{JvmResult, Modifiers};
use crate::signature::OBJECT;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a constructor cannot be forced: the object would be left half built")]
    Constructor,
    #[error("a class initialiser cannot be forced: the class would be left half built")]
    Initialiser,
    #[error("Object.finalize cannot be forced: the JVM relies on it being empty")]
    Finalize,
    #[error("a native method cannot be forced: it has no bytecode; force its caller")]
    Native,
    #[error("a JIT intrinsic cannot be forced: compiled callers would bypass the rule; force its caller")]
    Intrinsic,
    #[error("it cannot be forced: it runs while a virtual thread changes carrier, when asking the JVM would hang it")]
    Mounting,
    #[error("the agent's own code cannot be forced")]
    OwnCode,
}

/// How JDK 9 to 15, and later ones, mark an intrinsic.
const INTRINSIC_MARKS: [&[u8]; 2] =
    [b"Ljdk/internal/HotSpotIntrinsicCandidate;", b"Ljdk/internal/vm/annotation/IntrinsicCandidate;"];

/// JDK 8 marks none. These are its intrinsics that have bytecode, by name, so overloads are refused with them.
const JDK_8_INTRINSICS: &[(&str, &str)] = &[
    (
        "java.lang.Math",
        "abs sin cos tan atan2 sqrt log log10 pow exp min max addExact subtractExact multiplyExact \
        incrementExact decrementExact negateExact",
    ),
    ("java.lang.Float", "floatToIntBits valueOf floatValue"),
    ("java.lang.Double", "doubleToLongBits valueOf doubleValue"),
    ("java.lang.Integer", "numberOfLeadingZeros numberOfTrailingZeros bitCount reverseBytes toString valueOf intValue"),
    ("java.lang.Long", "numberOfLeadingZeros numberOfTrailingZeros bitCount reverseBytes valueOf longValue"),
    ("java.lang.Short", "reverseBytes valueOf shortValue"),
    ("java.lang.Character", "reverseBytes valueOf charValue"),
    ("java.lang.Byte", "valueOf byteValue"),
    ("java.lang.Boolean", "valueOf booleanValue"),
    ("java.lang.Class", "cast"),
    ("java.lang.String", "compareTo indexOf equals"),
    ("java.lang.StringBuilder", "append toString"),
    ("java.lang.StringBuffer", "append toString"),
    ("java.lang.ref.Reference", "get"),
    ("java.lang.reflect.Method", "invoke"),
    ("java.math.BigInteger", "multiplyToLen implSquareToLen implMulAdd implMontgomeryMultiply implMontgomerySquare"),
    ("java.nio.Buffer", "checkIndex"),
    ("java.util.Arrays", "copyOf copyOfRange equals"),
    ("com.sun.crypto.provider.AESCrypt", "implEncryptBlock implDecryptBlock"),
    ("com.sun.crypto.provider.CipherBlockChaining", "implEncrypt implDecrypt"),
    ("com.sun.crypto.provider.GHASH", "processBlocks"),
    ("sun.misc.Unsafe", "getAndAddInt getAndAddLong getAndSetInt getAndSetLong getAndSetObject"),
    ("sun.nio.cs.ISO_8859_1$Encoder", "encodeISOArray"),
    ("sun.security.provider.DigestBase", "implCompressMultiBlock"),
    ("sun.security.provider.SHA", "implCompress0"),
    ("sun.security.provider.SHA2", "implCompress0"),
    ("sun.security.provider.SHA5", "implCompress0"),
];

pub fn refusal(member: &Member) -> JvmResult<Option<Refusal>> {
    Ok(match member.method.name.as_str() {
        "<init>" => Some(Refusal::Constructor),
        "<clinit>" => Some(Refusal::Initialiser),
        "finalize" if member.owner.name == OBJECT => Some(Refusal::Finalize),
        _ if member.has(Modifiers::NATIVE) => Some(Refusal::Native),
        _ if is_own_class(&member.owner.name) => Some(Refusal::OwnCode),
        _ if runs_while_mounting(member)? => Some(Refusal::Mounting),
        _ => is_intrinsic(member)?.then_some(Refusal::Intrinsic),
    })
}

fn runs_while_mounting(member: &Member) -> JvmResult<bool> {
    const OF_THE_CARRIER: [&str; 6] = [
        "isInterrupted",
        "setInterrupt",
        "clearInterrupt",
        "getContinuation",
        "setContinuation",
        "currentCarrierThread",
    ];
    let (owner, env) = (member.owner.name.as_str(), member.owner.class.env());
    Ok(match owner.split('$').next() {
        Some("jdk.internal.vm.Continuation") => true,
        Some("java.lang.VirtualThread") => !member.has(Modifiers::PUBLIC),
        Some("java.lang.Thread" | "java.lang.System") if OF_THE_CARRIER.contains(&member.method.name.as_str()) => {
            env.load_if_present("java.lang.VirtualThread", None)?.is_some()
        }
        _ => false,
    })
}

fn is_intrinsic(member: &Member) -> JvmResult<bool> {
    let owner = &member.owner;
    if !["java.", "jdk.", "sun.", "com.sun."].iter().any(|prefix| owner.name.starts_with(prefix)) {
        return Ok(false);
    }
    let mark = owner.pool()?.and_then(|(count, pool)| {
        (1..count).find(|&index| pool.utf8(index).is_some_and(|text| INTRINSIC_MARKS.contains(&text)))
    });
    if let Some([high, low]) = mark.map(u16::to_be_bytes) {
        // An annotation without elements is its type's index, then a count of zero.
        return Ok(owner.class.raw_annotations(&member.method)?.windows(4).any(|bytes| bytes == [high, low, 0, 0]));
    }
    let listed = JDK_8_INTRINSICS.iter().find(|(class, _)| *class == owner.name);
    Ok(listed.is_some_and(|(_, methods)| methods.split(' ').any(|name| name == member.method.name))
        && owner.class.env().load_class("java.lang.Module", None).is_err())
}
