use pretty_assertions::assert_eq;

use super::{ControlFlow, Uniformity, erase_with_dead_inputs, known_bits, remove_dead_code};
use crate::mir::{Function, VReg};
use crate::text::function;

fn vreg(f: &Function, name: &str) -> VReg {
    f.vregs().find(|&vreg| f.show(vreg).to_string() == name).unwrap()
}

fn defined_names(f: &Function, wanted: impl Fn(VReg) -> bool) -> String {
    let vregs = f.all_insts().flat_map(|inst| f.defined(inst)).filter(|&vreg| wanted(vreg));
    vregs.map(|vreg| f.show(vreg).to_string()).collect::<Vec<_>>().join(" ")
}

fn divergent(body: &str) -> String {
    let f = function(body);
    let uniformity = Uniformity::of(&f, &ControlFlow::of(&f).unwrap());
    defined_names(&f, |vreg| uniformity.is_divergent(vreg))
}

#[test]
fn high_bits_are_followed_through_extensions_shifts_and_merges() {
    let f = function(
        "%x:_(s32) = COPY $vgpr0
         %wide:_(s64) = COPY $vgpr0_vgpr1
         %c31:_(s32) = G_CONSTANT i32 31
         %zext:_(s64) = G_ZEXT %x
         %sext:_(s64) = G_SEXT %x
         %lshr:_(s64) = G_LSHR %wide, %c31
         %ashr:_(s64) = G_ASHR %wide, %c31
         %sum:_(s64) = G_ADD %zext, %zext
         %sign:_(s32) = G_ASHR %x, %c31
         %split:_(s64) = G_MERGE_VALUES %x, %sign
         %unrelated:_(s64) = G_MERGE_VALUES %c31, %sign
         %low:_(s32), %high:_(s32) = G_UNMERGE_VALUES %lshr
         %id:_(s32) = G_ASSERT_ZEXT %x, 10
         %area:_(s32) = G_MUL %id, %id
         %huge:_(s256) = G_ZEXT %x",
    );
    for (name, zeros, signs) in [
        ("%zext", 32, 32),
        ("%sext", 0, 33),
        ("%lshr", 31, 31),
        ("%ashr", 0, 32),
        ("%sum", 31, 31),
        ("%split", 0, 33),
        ("%unrelated", 0, 32),
        ("%low", 0, 1),
        ("%high", 31, 31),
        ("%area", 12, 12),
        ("%huge", 0, 1),
    ] {
        let known = known_bits(&f, vreg(&f, name));
        assert_eq!((known.leading_zeros(), known.sign_bits()), (zeros, signs), "{name}");
    }
}

#[test]
fn an_element_is_followed_through_its_own_place_in_a_vector() {
    let f = function(
        "%v:_(<2 x s64>) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
         %narrow:_(<2 x s32>) = COPY $vgpr4_vgpr5
         %c2:_(s64) = G_CONSTANT i64 2
         %c40:_(s64) = G_CONSTANT i64 40
         %amounts:_(<2 x s64>) = G_BUILD_VECTOR %c2, %c40
         %lshr:_(<2 x s64>) = G_LSHR %v, %amounts
         %sext:_(<2 x s64>) = G_SEXT %narrow
         %all:_(<4 x s64>) = G_CONCAT_VECTORS %lshr, %sext
         %first:_(s64), %second:_(s64) = G_UNMERGE_VALUES %lshr
         %third:_(s64) = G_EXTRACT_VECTOR_ELT %all, %c2
         %words:_(<4 x s32>) = G_BITCAST %amounts
         %word:_(s32) = G_EXTRACT_VECTOR_ELT %words, %c2",
    );
    let known = ["%first", "%second", "%third", "%word", "%lshr"].map(|name| {
        let known = known_bits(&f, vreg(&f, name));
        (known.leading_zeros(), known.sign_bits())
    });
    assert_eq!(known, [(2, 2), (40, 40), (0, 33), (0, 1), (0, 1)]);
}

/// An opcode on two bytes, and its value unless that is poison.
type ByteOp = (&'static str, fn(u8, u8) -> Option<u8>);

const BYTE_OPS: [ByteOp; 13] = [
    ("ADD", |a, b| Some(a.wrapping_add(b))),
    ("SUB", |a, b| Some(a.wrapping_sub(b))),
    ("MUL", |a, b| Some(a.wrapping_mul(b))),
    ("AND", |a, b| Some(a & b)),
    ("OR", |a, b| Some(a | b)),
    ("XOR", |a, b| Some(a ^ b)),
    ("SHL", |a, b| a.checked_shl(b.into())),
    ("LSHR", |a, b| a.checked_shr(b.into())),
    ("ASHR", |a, b| a.cast_signed().checked_shr(b.into()).map(i8::cast_unsigned)),
    ("UMIN", |a, b| Some(a.min(b))),
    ("UMAX", |a, b| Some(a.max(b))),
    ("SMIN", |a, b| Some(a.cast_signed().min(b.cast_signed()).cast_unsigned())),
    ("SMAX", |a, b| Some(a.cast_signed().max(b.cast_signed()).cast_unsigned())),
];

#[test]
fn what_is_known_about_a_byte_holds_for_every_input() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let mut body = "%0:_(s8) = COPY $vgpr0\n".to_owned();
        let mut values: Vec<Vec<_>> = vec![(0..=u8::MAX).map(Some).collect()];
        for n in 1..12 {
            let (a, b) = (rng.usize(..n), rng.usize(..n));
            let (text, value) = match rng.u8(..5) {
                0 => {
                    let constant = if rng.bool() { rng.u8(..8) } else { rng.u8(..) };
                    (format!("CONSTANT i8 {constant}"), vec![Some(constant); 256])
                }
                1 => {
                    let spare = rng.u8(1..8);
                    let extend = |x: u8| ((x << spare).cast_signed() >> spare).cast_unsigned();
                    let extended = values[a].iter().map(|x| x.map(extend)).collect();
                    (format!("SEXT_INREG %{a}, {}", 8 - spare), extended)
                }
                _ => {
                    let (name, op) = rng.choice(BYTE_OPS).unwrap();
                    let pairs = values[a].iter().zip(&values[b]);
                    (format!("{name} %{a}, %{b}"), pairs.map(|(&x, &y)| op(x?, y?)).collect())
                }
            };
            body += &format!("%{n}:_(s8) = G_{text}\n");
            values.push(value);
        }
        let f = function(&body);
        for (vreg, values) in f.vregs().zip(values) {
            let known = known_bits(&f, vreg);
            for value in values.into_iter().flatten() {
                let signs = value.leading_zeros().max(value.leading_ones());
                let wrong = (known.zeros & u128::from(value)) | (known.ones & u128::from(!value));
                assert!(
                    wrong == 0 && known.sign_bits() <= signs,
                    "{} = {value}\n{body}",
                    f.show(vreg)
                );
            }
        }
    }
}

#[test]
fn divergence_starts_at_lanes_atomics_scratch_and_the_undescribed() {
    let body = "%s:_(p1) = COPY $sgpr0_sgpr1
        %flat:_(p0) = COPY $sgpr2_sgpr3
        %stack:_(p5) = COPY $sgpr5
        %v:_(s32) = COPY $vgpr0
        %mask:_(s1) = COPY $sgpr4
        %global:_(s32) = G_LOAD %s :: (load (s32), addrspace 1)
        %scratch:_(s32) = G_LOAD %flat :: (load (s32))
        %private:_(s32) = G_LOAD %stack :: (load (s32), addrspace 5)
        %atomic:_(s32) = G_ATOMICRMW_ADD %s, %global :: (load store monotonic (s32), addrspace 1)
        %novel:_(s32) = G_INTRINSIC intrinsic(@llvm.novel)
        %square:_(s32) = G_MUL %global, %global
        %mixed:_(s32) = G_MUL %global, %v
        %scalar:sreg_32(s32) = V_NOVEL %v";
    assert_eq!(divergent(body), "%v %mask %scratch %private %atomic %novel %mixed");
}

#[test]
fn a_phi_of_uniform_values_is_divergent_only_where_parted_lanes_meet() {
    let body = "%test:_(s1) = COPY $sgpr0
        %a:_(s32) = G_CONSTANT i32 1
        %b:_(s32) = G_CONSTANT i32 2
        %none:_(s32) = G_IMPLICIT_DEF
        %waiting:sreg_64(s64) = SI_IF %test, %bb.3
        bb.1:
        %i:_(s32) = G_PHI %a, %bb.0, %next, %bb.1
        %next:_(s32) = G_ADD %i, %a
        G_BRCOND %test, %bb.1
        bb.2:
        bb.3:
        %met:_(s32) = G_PHI %a, %bb.0, %b, %bb.2
        %same:_(s32) = G_PHI %a, %bb.0, %a, %bb.2
        %skipped:_(s32) = G_PHI %none, %bb.0, %next, %bb.2
        %overwritten:_(s32) = G_PHI %a, %bb.0, %none, %bb.2
        G_BRCOND %test, %bb.5
        bb.4:
        bb.5:
        %later:_(s32) = G_PHI %a, %bb.3, %b, %bb.4";
    assert_eq!(divergent(body), "%test %met %overwritten");
}

#[test]
fn lanes_leave_only_the_loop_that_a_divergent_branch_ends() {
    let f = function(
        "%mask:sreg_64(s64) = COPY $sgpr0_sgpr1
        %test:_(s1) = COPY $sgpr2
        bb.1:
        bb.2:
        SI_LOOP %mask, %bb.2
        bb.3:
        G_BRCOND %test, %bb.1
        bb.4:",
    );
    let (flow, blocks) = (ControlFlow::of(&f).unwrap(), f.blocks().collect::<Vec<_>>());
    let left = |from: usize, to: usize| flow.divergent_loop_left(blocks[from], blocks[to]);
    let inner = Some(blocks[2]);
    assert_eq!([left(2, 2), left(2, 3), left(2, 4), left(3, 4)], [None, inner, inner, None]);
}

#[test]
fn a_loop_with_two_entries_is_refused_only_beside_a_divergent_branch() {
    let body = "%test:_(s1) = COPY $sgpr0
        BRANCH %test, %bb.2
        bb.1:
        bb.2:
        G_BR %bb.1";
    let is_analysed = |branch| ControlFlow::of(&function(&body.replace("BRANCH", branch))).is_ok();
    assert_eq!(["G_BRCOND", "%waiting:sreg_64(s64) = SI_IF"].map(is_analysed), [true, false]);
}

#[test]
fn dead_code_goes_cycles_included_and_effects_stay() {
    let mut f = function(
        "%p:_(p1) = COPY $vgpr0_vgpr1
         %dead:_(s32) = G_LOAD %p :: (load (s32), addrspace 1)
         %volatile:_(s32) = G_LOAD %p :: (volatile load (s32), addrspace 1)
         %novel:_(s32) = G_NOVEL
         %result:_(s32) = G_CONSTANT i32 1
         bb.1:
         %phi:_(s32) = G_PHI %dead, %bb.0, %next, %bb.1
         %next:_(s32) = G_ADD %phi, %phi
         DBG_VALUE %next, $noreg
         $vgpr0 = COPY %result
         G_BR %bb.1",
    );
    remove_dead_code(&mut f);
    assert_eq!(defined_names(&f, |_| true), "%p %volatile %novel %result");
    assert_eq!(f.all_insts().count(), 7);
}

#[test]
fn erasing_takes_along_only_what_nothing_else_uses() {
    let mut f = function(
        "%a:_(s32) = COPY $vgpr0
         %b:_(s32) = COPY $vgpr1
         %sum:_(s32) = G_ADD %a, %b
         %square:_(s32) = G_MUL %sum, %sum
         $vgpr0 = COPY %square
         $vgpr1 = COPY %b",
    );
    let [a, b, square] = ["%a", "%b", "%square"].map(|name| vreg(&f, name));
    f.replace_uses(square, a);
    assert_eq!([a, b, square].map(|vreg| f.use_count(vreg)), [2, 2, 0]);
    let multiply = f.def(square).unwrap();
    erase_with_dead_inputs(&mut f, multiply);
    assert_eq!(defined_names(&f, |_| true), "%a %b");
    assert_eq!([a, b].map(|vreg| f.users(vreg).count()), [1, 1]);
}
