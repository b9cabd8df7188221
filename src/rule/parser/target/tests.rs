use proptest::prelude::*;

use crate::rule::{class_key, parse_rule, parse_target, parse_target_and_clauses};
use crate::test_support::{assert_contains, seeded};

const PASTED: &[(&str, &str)] = &[
    ("new a.B", "a.B.<init>"),
    ("new a.B<T>(int)", "a.B.<init>(int)"),
    ("new.B.m", "new.B.m"),
    // Stack traces.
    ("at a.B.adds two, or three(B.kt:3)", "a.B.`adds two, or three`"),
    ("at app//B.m(B.java:1)", "B.m"),
    ("4XESTACKTRACE   at a/b/C.m(C.java:286(Compiled Code))", "a.b.C.m"),
    ("'int a.B.m(java.lang.Object)'", "a.B.m(java.lang.Object)"),
    ("\"a.B.m()\"", "a.B.m()"),
    ("`a.B.m`", "a.B.m"),
    // Debuggers and IDEs.
    ("a.B.m(Object) line: 286", "a.B.m(Object)"),
    ("a.B<K,V>.m(K, List<V>) line: not available [native method]", "a.B.m(K, List)"),
    ("a.Sub<E>(a.Base<E>).m(int) line: 3", "a.Base.m(int)"),
    ("m:286, B (a.b)", "a.b.B.m"),
    ("m(Object):-1, B$C {a}, B.java", "a.B$C.m(Object)"),
    ("<init>:3, B (a)", "a.B.<init>"),
    ("lambda$main$0:5, B", "B.lambda$main$0"),
    ("B.m(Object)  (a.b)", "a.b.B.m(Object)"),
    ("a.B.m(@Nullable final String name) : int[]", "a.B.m(String)"),
    ("[1] a.B.m (B.java:1,286)", "a.B.m"),
    ("[2] a.B.m (native method)", "a.B.m"),
    ("a.B.m(), line=286 bci=0", "a.B.m"),
    ("- a.B.m() @bci=5, line=286 (Interpreted frame)", "a.B.m()"),
    // Profilers.
    ("a/b/C.m_[j]", "a.b.C.m"),
    ("a/b/C.m:286_[i]", "a.b.C.m"),
    ("a.B.m__[0]", "a.B.m_"),
    ("a.B.m_", "a.B.m_"),
    ("a/B.m(I)V_[1]", "a.B.m(I)V"),
    ("La/b/C;::m", "a.b.C.m"),
    ("a/b/C:::m", "a.b.C.m"),
    ("int a.B.m(Object):286", "a.B.m(Object)"),
    ("a.B.m(Object) B.java:286", "a.B.m(Object)"),
    // Crash logs and the JIT's logs.
    ("j  a.B.m(La/C;)I+5", "a.B.m(La/C;)I"),
    ("j  a.B.m()La/C;+5 java.base@17.0.1+12", "a.B.m()La/C;"),
    ("J 71% c2 a.B.m(I)V java.base (10 bytes) @ 0x00007f10 [0x00007f00+0x10]", "a.B.m(I)V"),
    ("J 9  a.B.m()V (0 bytes) @ 0x00007f10 [0x00007f00+0x10]", "a.B.m()V"),
    ("112   45 %     3       a.B::m @ 4 (27 bytes)   made not entrant", "a.B.m"),
    ("a.B::m (27 bytes)", "a.B.m"),
    // Bytecode.
    ("5: invokevirtual #7    // Method a/B.m:(I)V", "a.B.m(I)V"),
    ("5: invokeinterface #7,  2   // InterfaceMethod a/B.m:(I)V", "a.B.m(I)V"),
    ("Method a/B.\"<init>\":()V", "a.B.<init>()V"),
    ("INVOKEINTERFACE a/B.m (I)V (itf)", "a.B.m(I)V"),
    ("La/B;->m(I)V", "a.B.m(I)V"),
    ("Lamp.m", "Lamp.m"),
    // Reflection.
    ("public int a.B.m(java.lang.Object)", "a.B.m(java.lang.Object)"),
    ("public static <T extends a.C<T>> T[] a.B.m(T...) throws a.E,a.F", "a.B.m(T[])"),
    ("java.util.Map<K, V> a.B.m()", "a.B.m()"),
    ("public a.B(int) throws a.E", "a.B.<init>(int)"),
    ("fun a.B.m(kotlin.Int): kotlin.String?", "a.B.m(kotlin.Int)"),
    // AspectJ.
    ("a.B.m(..)", "a.B.m"),
    ("execution(public int a.B+.m(..))", "a.B.m"),
    ("\"execution(* a..*Service.find*(long))\"", "a.**.*Service.find*(long)"),
    ("call(a.B.new(..))", "a.B.<init>"),
    ("a.B.new", "a.B.new"),
    // Javadoc.
    ("{@link a.B#m(Object)}", "a.B.m(Object)"),
    ("{@linkplain java.base/a.B#m the method, in short}", "a.B.m"),
    ("@see a.B#m(int)", "a.B.m(int)"),
    // Kotlin and Scala.
    ("a.B.m(name: String?, vararg sizes: Int)", "a.B.m(String, Int[])"),
    ("a.B.`adds two`(int)", "a.B.`adds two`(int)"),
    ("a.B.m-abcde_-", "a.B.m-abcde_-"),
    ("a.B.+(B)", "a.B.$plus(B)"),
    ("a.B.`<=`", "a.B.$less$eq"),
    ("a.B./(B)", "a.B.$div(B)"),
    ("a.B.unary_-", "a.B.unary_$minus"),
    ("a.B.`name_=`", "a.B.name_$eq"),
    ("a.B.`*`", "a.B.$times"),
    ("a.B.*", "a.B.*"),
];

#[test]
fn a_pasted_form_names_its_method() {
    for (typed, meant) in PASTED {
        let target = parse_target(typed).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(target.to_string(), *meant);
        assert_eq!(parse_target(meant).unwrap(), target);
    }
}

#[test]
fn a_pasted_form_leaves_what_follows_it() {
    let parsed = |text: String| parse_rule(&text).unwrap_or_else(|error| panic!("{error}")).rule;
    let clauses = ["on return", "on throw a.E", "at line 5", "do a.C.m()", "outermost", "when a.C.m() == 1", "# why"];
    for (typed, meant) in PASTED {
        for clause in clauses.into_iter().chain(["in a.C.m(C.kt:1)", "chance.5", "thread \"}\"", ";"]) {
            let mut shapes = vec!["§=1 from § ¶"];
            shapes.extend((!clause.starts_with("at") && !clause.starts_with("in")).then_some("§ = 1 in § ¶"));
            for shape in shapes {
                let with = |target| parsed(shape.replace('§', target).replace('¶', clause));
                assert_eq!(with(typed), with(meant), "{typed} {clause}");
            }
            let alone = |target| parse_target_and_clauses(&format!("{target} {clause}")).unwrap();
            assert_eq!(alone(typed), alone(meant));
        }
    }
}

#[test]
fn a_form_that_leaves_doubt_is_refused() {
    for (typed, reason) in [
        ("a.B.m(String, ..)", "takes no wildcard"),
        ("execution(* a.B.m(*))", "takes no wildcard"),
        ("execution(int a.B.get*(..))", "modifiers or return type"),
        ("execution(public * a..*(..))", "modifiers or return type"),
        ("public int indexOf(Object)", "both a class and a method"),
        ("a.B.m a.C.n()", "nothing after the target"),
        ("{@link a.B#m", "`}`"),
        ("a.B.`m", "closing quote"),
        (&"'".repeat(100_000), "64"),
    ] {
        assert_contains(&parse_target(typed).unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_class_goes_by_its_name_in_the_source() {
    for (typed, class, matches) in [
        ("a.Cfg", "a.Cfg$", true),
        ("a.Cfg$", "a.Cfg$", true),
        ("a.Cfg.Inner", "a.Cfg$Inner$", true),
        ("a.Tools", "a.Tools__PricesKt", true),
        ("a.Cfg$", "a.Cfg", false),
        ("a.Cfg", "a.Cfg$1", false),
        ("a.Tools", "a.Tools__Prices", false),
    ] {
        assert_eq!(parse_target(&format!("{typed}.m")).unwrap().matches_class(class), matches, "{typed} {class}");
        assert!(!matches || class_key(typed) == class_key(class), "{typed} {class}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_form_is_refused_or_prints_as_itself(
        (first, second) in (0..PASTED.len(), 0..PASTED.len()),
        (head, tail) in (0..60_usize, 0..60_usize),
        between in "[ -~é]{0,2}",
    ) {
        let (head, tail) = (PASTED[first].0.chars().take(head), PASTED[second].0.chars().skip(tail));
        let text: String = head.chain(between.chars()).chain(tail).collect();
        if let Ok(target) = parse_target(&text) {
            prop_assert_eq!(parse_target(&target.to_string()).ok(), Some(target), "{}", text);
        }
    }
}
