//! Control flow, traps, preloaded arguments, moves between lanes and the wave's state.

use pretty_assertions::assert_eq;

use crate::{PROCESSORS, function, instructions, legalize, try_legalize};

/// `body` as the function `f` of a module, with `info` as its `machineFunctionInfo`.
fn module(ir: &str, info: &str, body: &str) -> String {
    let ir: String = ir.lines().map(|line| format!("  {}\n", line.trim())).collect();
    let info = format!("machineFunctionInfo: {{ {info} }}\nbody:");
    format!("--- |\n{ir}...\n{}", function(body).replace("body:", &info))
}

/// The blocks of `mir`, with their edges and the opcodes and targets of their instructions.
fn outline(mir: &str) -> String {
    let body = mir.split_once("\nbody:").unwrap().1;
    let is_kept = |word: &&str| {
        word.contains("bb.") || *word == "successors:" || word.starts_with(char::is_uppercase)
    };
    let words = body.split([' ', '\n', ',', '(']).filter(is_kept);
    words.collect::<Vec<_>>().join(" ").replace(" bb.", "\nbb.").replace("successors:", "to")
}

/// What the function's last instruction reads, written as one expression.
fn result(mir: &str) -> String {
    fn spell(lines: &[&str], operand: &str) -> String {
        let defines = |line: &&&str| line.starts_with(&format!("{operand}:"));
        let Some(line) = lines.iter().find(defines) else { return operand.to_owned() };
        let value = line.split_once(" = ").unwrap().1.split(" ::").next().unwrap();
        let value = value.trim_start_matches("nuw ");
        let (opcode, inputs) = value.split_once(' ').unwrap_or((value, ""));
        let inputs: Vec<_> = inputs.split(", ").map(|input| spell(lines, input)).collect();
        match opcode {
            "COPY" => inputs.concat(),
            "G_CONSTANT" => inputs[0].split_once(' ').unwrap().1.to_owned(),
            _ => format!("{}({})", opcode[2..].to_lowercase(), inputs.join(", ")),
        }
    }
    let lines = instructions(mir);
    spell(&lines, lines.last().unwrap().rsplit(' ').next().unwrap())
}

fn reading(intrinsic: &str, ty: &str) -> String {
    format!("%0:_({ty}) = G_INTRINSIC intrinsic(@llvm.{intrinsic})\nS_ENDPGM 0, implicit %0")
}

/// A block that calls `amdgcn.if` and then has `ending`, and two more.
fn with_if(mask: &str, ending: &str) -> String {
    function(&format!(
        "%0:_(s32) = COPY $vgpr0
         %1:_(s1) = G_TRUNC %0
         %2:_(s1), %3:_({mask}) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %1
         {ending}
         bb.1:
         S_NOP 0
         bb.2:
         G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %3"
    ))
}

const NEGATE: &str = "%4:_(s1) = G_CONSTANT i1 true\n%5:_(s1) = G_XOR %2, %4";

#[test]
fn a_divergent_branch_jumps_to_where_a_false_condition_leads() {
    for (ending, expected) in [
        ("G_BRCOND %2, %bb.1\nG_BR %bb.2".to_owned(), "SI_IF %bb.2 G_BR %bb.1"),
        ("G_BRCOND %2, %bb.2".to_owned(), "SI_IF %bb.1 G_BR %bb.2"),
        (format!("{NEGATE}\nG_BRCOND %5, %bb.1\nG_BR %bb.2"), "SI_IF %bb.1 G_BR %bb.2"),
        (format!("{NEGATE}\nG_BRCOND %5, %bb.2"), "SI_IF %bb.2 G_BR %bb.1"),
        ("S_NOP 1\nG_BRCOND %2, %bb.2".to_owned(), "S_NOP SI_IF %bb.1 G_BR %bb.2"),
    ] {
        let outline = outline(&legalize(&with_if("s64", &ending), "gfx900"));
        assert_eq!(outline.lines().next().unwrap(), format!("bb.0: COPY G_TRUNC {expected}"));
    }
}

#[test]
fn lane_masks_get_the_class_of_the_wave_size() {
    for (target, mask, class) in [
        ("gfx900", "s64", "sreg_64_xexec"),
        ("gfx1100", "s32", "sreg_32_xm0_xexec"),
        ("gfx1100:+wavefrontsize64", "s64", "sreg_64_xexec"),
    ] {
        let mir = legalize(&with_if(mask, "G_BRCOND %2, %bb.2"), target);
        let effects = "implicit-def $exec, implicit-def $scc, implicit $exec";
        let expected = [
            format!("%1:{class}(s1) = G_TRUNC %0"),
            format!("%3:{class}({mask}) = SI_IF %1, %bb.1, {effects}"),
        ];
        assert_eq!(instructions(&mir)[1..3], expected);
    }
}

#[test]
fn a_loop_repeats_while_its_intrinsic_yields_false() {
    let mir = function(
        "%0:_(s64) = COPY $sgpr0_sgpr1
         bb.1:
         %1:_(s1) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.loop), %0
         G_BRCOND %1, %bb.2
         G_BR %bb.1
         bb.2:",
    );
    let expected = "bb.0: COPY\nbb.1: SI_LOOP %bb.1 G_BR %bb.2\nbb.2:";
    assert_eq!(outline(&legalize(&mir, "gfx900")), expected);
}

#[test]
fn a_control_flow_intrinsic_that_does_not_just_decide_its_branch_is_refused_at_its_line() {
    for ending in [
        "G_BR %bb.2".to_owned(),
        "S_NOP 0, implicit %2\nG_BRCOND %2, %bb.2".to_owned(),
        "S_NOP 0, implicit %3\nG_BRCOND %2, %bb.2".to_owned(),
        "%5:_(s1) = G_XOR %2, %1\nG_BRCOND %5, %bb.2".to_owned(),
        format!("{NEGATE}\nS_NOP 0, implicit %5\nG_BRCOND %5, %bb.2"),
        "bb.3:\nG_BRCOND %2, %bb.2".to_owned(),
    ] {
        let error = try_legalize(&with_if("s64", &ending), "gfx900").unwrap_err();
        assert!(error.contains("must decide the branch that ends its block"), "{error}");
        assert!(error.contains("in.mir:7"), "{error}");
    }
}

#[test]
fn a_trap_enters_the_handler_where_there_is_one_that_works() {
    let mir = function("G_DEBUGTRAP\nG_TRAP");
    for processor in PROCESSORS.into_iter().filter(|&processor| processor != "gfx1100") {
        assert_eq!(instructions(&legalize(&mir, processor)), ["S_TRAP 3", "S_TRAP 2"]);
    }
    assert_eq!(instructions(&legalize(&mir, "gfx900:-trap-handler")), ["S_ENDPGM 0"]);
    let pal = module("target triple = \"amdgcn-amd-amdpal\"", "", "G_DEBUGTRAP\nG_TRAP");
    assert_eq!(instructions(&legalize(&pal, "gfx1100")), ["S_ENDPGM 0"]);
}

#[test]
fn a_trap_cuts_its_block_and_the_phis_that_follow_name_the_last_piece() {
    let mir = function(
        "successors: %bb.1
         %0:_(s32) = COPY $vgpr0
         G_TRAP
         S_NOP 0
         G_TRAP
         bb.1:
         %1:_(s32) = G_PHI %0, %bb.0
         S_NOP 0, implicit %1",
    );
    let expected = "\
        bb.0: to %bb.5 %bb.4 COPY S_CBRANCH_EXECNZ %bb.4\n\
        bb.5: to %bb.3 %bb.2 S_NOP S_CBRANCH_EXECNZ %bb.2\n\
        bb.3: to %bb.1\n\
        bb.1: to G_PHI %bb.3 S_NOP\n\
        bb.2: to S_ENDPGM\n\
        bb.4: to S_ENDPGM";
    assert_eq!(outline(&legalize(&mir, "gfx900:-trap-handler")), expected);
}

#[test]
fn a_wave_that_may_pass_over_its_trap_interrupts_its_queue_and_halts() {
    let outline = outline(&legalize(&function("G_TRAP"), "gfx1100")).replace(" COPY", "");
    let expected = "\
        bb.0: to %bb.1 S_TRAP S_SENDMSG_RTN_B32 S_AND_B32 S_OR_B32 S_SENDMSG\n\
        bb.1: to %bb.1 S_SETHALT S_BRANCH %bb.1";
    assert_eq!(outline, expected);
}

#[test]
fn calls_and_inline_assembly_pass_through() {
    let mir = function(
        r#"%0:_(s1) = G_AMDGPU_WHOLE_WAVE_FUNC_SETUP
           %1:_(p0) = COPY $sgpr4_sgpr5
           $sgpr30_sgpr31 = G_SI_CALL %1, 0, csr_amdgpu, implicit $vgpr0, implicit-def $vgpr0
           INLINEASM &"s_nop 0", 1
           G_AMDGPU_WHOLE_WAVE_FUNC_RETURN %0, implicit $vgpr0"#,
    );
    assert_eq!(instructions(&legalize(&mir, "gfx1200")), instructions(&mir));
}

const KERNEL: &str = "define amdgpu_kernel void @f()";

#[test]
fn a_work_item_id_has_the_range_that_the_size_of_its_group_allows() {
    let info = "argumentInfo: { workItemIDY: { reg: '$vgpr1' } }";
    let id = |after: &str, info| {
        let ir = format!("{KERNEL} {after} {{ ret void }}\n!0 = !{{i32 64, i32 5, i32 1}}");
        let ir = ir + "\n!1 = !{i32 64, i32 1, i32 2}";
        result(&legalize(&module(&ir, info, &reading("amdgcn.workitem.id.y", "s32")), "gfx900"))
    };
    assert_eq!(id("", info), "assert_zext($vgpr1, 10)");
    assert_eq!(id(r#""amdgpu-flat-work-group-size"="1,64""#, info), "assert_zext($vgpr1, 6)");
    assert_eq!(id(r#""amdgpu-flat-work-group-size"="65,64""#, info), "assert_zext($vgpr1, 10)");
    assert_eq!(id("!reqd_work_group_size !0", info), "assert_zext($vgpr1, 3)");
    assert_eq!(id("!reqd_work_group_size !1", info), "0");
    let packed = "argumentInfo: { workItemIDY: { reg: '$vgpr0', mask: 0xffc00 } }";
    assert_eq!(id("", packed), "and(lshr($vgpr0, 10), 1023)");
}

#[test]
fn an_argument_that_is_not_listed_is_in_its_fixed_place_or_else_undefined() {
    let read = |define: &str, intrinsic, ty| {
        let mir = module(&format!("{define} {{ ret void }}"), "", &reading(intrinsic, ty));
        result(&legalize(&mir, "gfx900"))
    };
    let plain = "define void @f()";
    assert_eq!(read(plain, "amdgcn.workitem.id.z", "s32"), "and(lshr($vgpr31, 20), 1023)");
    assert_eq!(read(plain, "amdgcn.workgroup.id.y", "s32"), "$sgpr13");
    assert_eq!(read(plain, "amdgcn.implicitarg.ptr", "p4"), "merge_values($sgpr8, $sgpr9)");
    assert_eq!(read(plain, "amdgcn.kernarg.segment.ptr", "p4"), "0");
    assert_eq!(read(KERNEL, "amdgcn.workgroup.id.y", "s32"), "implicit_def()");
    assert_eq!(read("define amdgpu_gfx void @f()", "amdgcn.queue.ptr", "p4"), "implicit_def()");
}

#[test]
fn a_register_that_holds_several_arguments_is_copied_once() {
    let mir = function(
        "%0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
         %1:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.y)
         S_ENDPGM 0, implicit %0, implicit %1",
    );
    assert_eq!(legalize(&mir, "gfx900").matches("COPY $vgpr31").count(), 1);
}

#[test]
fn a_write_of_a_hardware_register_names_its_field_in_16_signed_bits() {
    let mir = legalize(&function("%0:_(s64) = COPY $sgpr0_sgpr1\nG_SET_FPENV %0"), "gfx900");
    assert!(mir.contains("s.setreg), -20479, ") && mir.contains("s.setreg), 8195, "), "{mir}");
}

#[test]
fn an_argument_on_the_stack_is_refused() {
    let info = "argumentInfo: { workItemIDX: { offset: 8 } }";
    let mir =
        module("define void @f() { ret void }", info, &reading("amdgcn.workitem.id.x", "s32"));
    assert!(
        try_legalize(&mir, "gfx900").unwrap_err().contains("`workItemIDX` is passed on the stack")
    );
}

#[test]
fn implicit_arguments_follow_a_kernels_own_as_its_system_lays_them_out() {
    let info =
        "explicitKernArgSize: 9, argumentInfo: { kernargSegmentPtr: { reg: '$sgpr4_sgpr5' } }";
    for (system, offset) in [("amdhsa", 16), ("amdpal", 12), ("mesa3d", 12), ("unknown", 48)] {
        let ir = format!("target triple = \"amdgcn-amd-{system}\"\n{KERNEL} {{ ret void }}");
        let mir = legalize(&module(&ir, info, &reading("amdgcn.implicitarg.ptr", "p4")), "gfx900");
        assert_eq!(result(&mir), format!("ptr_add($sgpr4_sgpr5, {offset})"));
    }
}

#[test]
fn a_legacy_size_is_loaded_from_memory_that_llc_knows_to_be_uniform() {
    let info = "argumentInfo: { kernargSegmentPtr: { reg: '$sgpr4_sgpr5' } }";
    let ir = format!("{KERNEL} {{ ret void }}");
    let mir = legalize(&module(&ir, info, &reading("r600.read.local.size.y", "s32")), "gfx900");
    assert_eq!(result(&mir), "load(ptr_add($sgpr4_sgpr5, 28))");
    assert!(mir.contains("invariant load (s32) from constant-pool"), "{mir}");
}

#[test]
fn architected_ids_come_from_trap_temporaries() {
    let read = |intrinsic| result(&legalize(&function(&reading(intrinsic, "s32")), "gfx1200"));
    assert_eq!(read("amdgcn.workgroup.id.x"), "$ttmp9");
    assert_eq!(read("amdgcn.workgroup.id.y"), "and($ttmp7, 65535)");
    assert_eq!(read("amdgcn.workgroup.id.z"), "lshr($ttmp7, 16)");
    assert_eq!(read("amdgcn.wave.id"), "ubfx($ttmp8, 25, 5)");
    let error = try_legalize(&function(&reading("amdgcn.wave.id", "s32")), "gfx1100").unwrap_err();
    assert!(error.contains("architected-sgprs"), "{error}");
}

#[test]
fn only_a_broadcast_along_a_row_moves_64_bits_at_once() {
    let moves = |control: u32, processor| {
        let mir = function(&format!(
            "%0:_(<4 x s32>) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
             %1:_(<4 x s32>) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.update.dpp), %0, %0, {control}, 15, 15, 0
             $vgpr0_vgpr1_vgpr2_vgpr3 = COPY %1"
        ));
        legalize(&mir, processor).matches("update.dpp").count()
    };
    assert_eq!(
        [moves(0x151, "gfx90a"), moves(0x111, "gfx90a"), moves(0x151, "gfx1200")],
        [2, 4, 4]
    );
}

#[test]
fn a_sparse_index_is_widened_to_a_register() {
    let mir = function(
        "%0:_(<2 x s32>) = COPY $vgpr0_vgpr1
         %1:_(s32) = COPY $vgpr2
         %2:_(s16) = G_TRUNC %1
         %3:_(<4 x s32>) = COPY $vgpr4_vgpr5_vgpr6_vgpr7
         %4:_(<8 x s32>) = G_CONCAT_VECTORS %3, %3
         %5:_(<8 x s32>) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.swmmac.i32.16x16x32.iu8), 1, %0, 0, %3, %4, %2, 1
         S_ENDPGM 0, implicit %5",
    );
    let mir = legalize(&mir, "gfx1200");
    assert!(mir.contains("iu8), 1, %0, 0, %3, %4, %1, 1\n"), "{mir}");
}

#[test]
fn a_named_register_is_copied_if_it_is_known_and_has_the_size_asked_for() {
    let access = |name: &str, ty: &str| {
        let ir = format!("define void @f() {{ ret void }}\n!0 = !{{!\"{name}\"}}");
        let body = format!("%0:_({ty}) = G_READ_REGISTER !0\nG_WRITE_REGISTER !0, %0");
        try_legalize(&module(&ir, "", &body), "gfx900").map(|mir| instructions(&mir).join("; "))
    };
    assert_eq!(access("m0", "s32").unwrap(), "%0:_(s32) = COPY $m0; $m0 = COPY %0");
    let flat = "%0:_(s64) = COPY $flat_scr; $flat_scr = COPY %0";
    assert_eq!(access("flat_scratch", "s64").unwrap(), flat);
    assert!(access("exec", "s32").unwrap_err().contains("it must name m0"));
    assert!(access("vcc", "s64").unwrap_err().contains("it must name m0"));
}

#[test]
fn a_kernel_saves_the_stack_pointer_that_llc_has_yet_to_place() {
    let saved = |define: &str| {
        let body = "%0:_(p5) = G_STACKSAVE\nS_ENDPGM 0, implicit %0";
        result(&legalize(&module(&format!("{define} {{ ret void }}"), "", body), "gfx900"))
    };
    assert_eq!(saved("define void @f()"), "amdgpu_wave_address($sgpr32)");
    assert_eq!(saved(KERNEL), "amdgpu_wave_address($sp_reg)");
}
