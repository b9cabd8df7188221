//! The methods that the JIT replaces with code of its own.

use super::Member;
use super::marks::is_marked;
use crate::jvm::JvmResult;

/// How JDK 9 to 15, and later ones, mark an intrinsic.
const MARKS: [&[u8]; 2] =
    [b"Ljdk/internal/HotSpotIntrinsicCandidate;", b"Ljdk/internal/vm/annotation/IntrinsicCandidate;"];

/// JDK 8 marks none. These are the ones with bytecode in HotSpot 8's `vmSymbols.hpp`, less the constructors.
/// A method that has overloads is given with the parameters of its descriptor, unless all of them are intrinsics.
const OF_JDK_8: &[(&str, &str)] = &[
    (
        "java.lang.Math",
        "abs(D) min(II) max(II) sin cos tan atan2 sqrt log log10 pow exp \
        addExact subtractExact multiplyExact incrementExact decrementExact negateExact",
    ),
    // HotSpot takes these for Math's.
    ("java.lang.StrictMath", "min(II) max(II)"),
    ("java.lang.Boolean", "valueOf(Z) booleanValue"),
    ("java.lang.Byte", "valueOf(B) byteValue"),
    ("java.lang.Character", "valueOf charValue reverseBytes"),
    ("java.lang.Short", "valueOf(S) shortValue reverseBytes"),
    (
        "java.lang.Integer",
        "valueOf(I) intValue reverseBytes bitCount numberOfLeadingZeros numberOfTrailingZeros toString(I)",
    ),
    ("java.lang.Long", "valueOf(J) longValue reverseBytes bitCount numberOfLeadingZeros numberOfTrailingZeros"),
    ("java.lang.Float", "valueOf(F) floatValue floatToIntBits"),
    ("java.lang.Double", "valueOf(D) doubleValue doubleToLongBits"),
    ("java.lang.String", "compareTo(Ljava/lang/String;) indexOf(Ljava/lang/String;) equals"),
    ("java.lang.StringBuilder", "append(C) append(I) append(Ljava/lang/String;) toString"),
    ("java.lang.StringBuffer", "append(C) append(I) append(Ljava/lang/String;) toString"),
    ("java.lang.invoke.MethodHandleImpl", "profileBoolean"),
    ("java.lang.ref.Reference", "get"),
    ("java.lang.reflect.Method", "invoke"),
    ("java.math.BigInteger", "multiplyToLen implSquareToLen implMulAdd implMontgomeryMultiply implMontgomerySquare"),
    ("java.nio.Buffer", "checkIndex(I)"),
    (
        "java.util.Arrays",
        "copyOf([Ljava/lang/Object;ILjava/lang/Class;) copyOfRange([Ljava/lang/Object;IILjava/lang/Class;) \
        equals([C[C)",
    ),
    ("com.sun.crypto.provider.AESCrypt", "implEncryptBlock implDecryptBlock"),
    ("com.sun.crypto.provider.CipherBlockChaining", "implEncrypt implDecrypt"),
    ("com.sun.crypto.provider.GHASH", "processBlocks"),
    ("sun.misc.Unsafe", "getAndAddInt getAndAddLong getAndSetInt getAndSetLong getAndSetObject"),
    ("sun.nio.cs.ISO_8859_1$Encoder", "encodeISOArray"),
    ("sun.security.provider.DigestBase", "implCompressMultiBlock0"),
    ("sun.security.provider.SHA", "implCompress0"),
    ("sun.security.provider.SHA2", "implCompress0"),
    ("sun.security.provider.SHA5", "implCompress0"),
];

pub fn is_intrinsic(member: &Member) -> JvmResult<bool> {
    let (owner, method) = (&member.owner, &member.method);
    if let Some(is_marked) = is_marked(member, MARKS)? {
        return Ok(is_marked);
    }
    Ok(is_listed_for_jdk_8(&owner.name, &method.name, &method.descriptor.to_string())
        && owner.class.env().load_class("java.lang.Module", None).is_err())
}

fn is_listed_for_jdk_8(class: &str, name: &str, descriptor: &str) -> bool {
    let Some((_, methods)) = OF_JDK_8.iter().find(|(listed, _)| *listed == class) else { return false };
    // A longer name leaves a remainder that no descriptor starts with.
    methods.split(' ').filter_map(|listed| listed.strip_prefix(name)).any(|rest| descriptor.starts_with(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jdk_8_tells_overloads_and_similar_names_apart() {
        for (class, name, descriptor, expected) in [
            ("java.lang.Math", "abs", "(D)D", true),
            ("java.lang.Math", "abs", "(I)I", false),
            ("java.lang.Math", "addExact", "(JJ)J", true),
            ("java.lang.Math", "atan2", "(DD)D", true),
            ("java.lang.Math", "atan", "(D)D", false),
            ("java.lang.Math", "sinh", "(D)D", false),
            ("java.lang.Integer", "toString", "(I)Ljava/lang/String;", true),
            ("java.lang.Integer", "toString", "(II)Ljava/lang/String;", false),
            ("java.lang.Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", false),
        ] {
            assert_eq!(is_listed_for_jdk_8(class, name, descriptor), expected, "{class}.{name}{descriptor}");
        }
    }
}
