//! `amdgpu-backend run` as a user runs it, on the kernels in run.mir.

use std::fs;
use std::process::{Command, Output};

use pretty_assertions::assert_eq;
use tempfile::TempDir;

/// A folder that holds `in.mir` and some buffers.
struct Folder(TempDir);

impl Folder {
    fn new(buffers: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("in.mir"), include_str!("run.mir")).unwrap();
        buffers
            .iter()
            .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    /// `line` is split at its spaces, and `~` stands for one within a word.
    fn command(&self, line: &str) -> Output {
        let words = line.split_whitespace().map(|word| word.replace('~', " "));
        let mut command = Command::new(env!("CARGO_BIN_EXE_amdgpu-backend"));
        command.current_dir(&self.0).env_clear().args(words).output().unwrap()
    }

    fn succeed(&self, line: &str) {
        let output = self.command(line);
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), "")
        );
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

const RUN: &str = "run --mcpu gfx900 in.mir --kernel";

#[test]
fn generic_and_selected_mir_write_each_buffer_beside_its_file() {
    for file in ["in.mir", "selected.mir"] {
        let folder = Folder::new(&[("my data.bin", &[1, 2, 3, 4]), ("b", &[10, 20, 30])]);
        folder.command("compile --mcpu gfx900 --keep-going in.mir -o selected.mir");
        folder.succeed(&format!(
            "run --mcpu gfx900 {file} --kernel add --grid 3 --group 64 --arg buffer:my~data.bin --arg buffer:b"
        ));
        assert_eq!(folder.read("my data.bin.out"), [11, 22, 33, 4]);
        assert_eq!(folder.read("b.out"), [11, 21, 31]);
        assert_eq!(folder.read("b"), [10, 20, 30]);
    }
}

#[test]
fn a_file_that_is_given_twice_is_one_buffer() {
    let folder = Folder::new(&[("a", &[1, 2])]);
    folder.succeed(&format!("{RUN} add --grid 2 --group 2 --arg buffer:a --arg buffer:./a"));
    assert_eq!(folder.read("a.out"), [3, 5]);
}

#[test]
fn arguments_are_laid_out_as_the_signature_says() {
    let folder = Folder::new(&[("out", &[0; 44]), ("pair", &[8, 9])]);
    let arguments = "buffer:out i8:-2 u16:0xbeef f16:-1.5 u32:4294967295 f32:inf i64:-9000000000 \
        f64:0.1 bytes:pair local:3 local:100";
    folder.succeed(&format!(
        "{RUN} echo --grid 1 --group 1 --arg {}",
        arguments.replace(' ', " --arg ")
    ));
    let expected: [&[u8]; 8] = [
        &[0xfe, 0, 0xef, 0xbe, 0x00, 0xbe, 0, 0],
        &u32::MAX.to_le_bytes(),
        &f32::INFINITY.to_le_bytes(),
        &(-9_000_000_000_i64).to_le_bytes(),
        &0.1_f64.to_le_bytes(),
        &[8, 9, 0, 0],
        // Local memory follows the kernel's own 16 bytes.
        &16_u32.to_le_bytes(),
        &24_u32.to_le_bytes(),
    ];
    assert_eq!(folder.read("out.out"), expected.concat());
}

#[test]
fn the_grid_counts_work_items_and_its_last_work_groups_may_be_partial() {
    let folder = Folder::new(&[("out", &[0; 64])]);
    folder.succeed(&format!("{RUN} place --grid 3,4,3 --group 2,2,2 --arg buffer:out"));
    let expected: Vec<_> = (0..64).map(|at| u8::from(at % 4 < 3 && at / 16 < 3)).collect();
    assert_eq!(folder.read("out.out"), expected);
}

#[test]
fn the_dispatch_packet_has_zeros_between_its_sizes() {
    let folder = Folder::new(&[("out", &[0; 20])]);
    folder.succeed(&format!("{RUN} sizes --grid 6,3,4 --group 2,3,4 --arg buffer:out"));
    let expected: [u32; 5] = [2 | (3 << 16), 4, 6, 3, 4];
    assert_eq!(folder.read("out.out"), expected.map(u32::to_le_bytes).concat());
}

#[test]
fn code_that_was_selected_for_another_size_of_wave_is_refused() {
    let folder = Folder::new(&[]);
    folder.command("compile --mcpu gfx1030 --keep-going in.mir -o selected.mir");
    let run = "run --mcpu gfx1030 selected.mir --kernel lonely --grid 1 --group 1";
    folder.succeed(run);
    let output = folder.command(&format!("{run} --mattr=+wavefrontsize64"));
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("`lonely` is not valid for gfx1030"), "{stderr}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_failure_is_explained_and_writes_nothing() {
    let add = "add --grid 4 --group 4 --arg buffer:a";
    for (line, message) in [
        (add, "it takes 2 arguments (a buffer, a buffer), and is given 1"),
        (&format!("{add} --arg f32:1"), "argument 2 must be a buffer, not f32"),
        (&format!("{add} --arg u8:256"), "`256` is not a value of u8"),
        (&format!("{add} --arg f32:one"), "`one` is not a value of f32"),
        (&format!("{add} --arg int:1"), "`int` is no kind of argument"),
        (&format!("{add} --arg buffer:missing"), "cannot read missing"),
        (&format!("{add} --arg buffer:a.out"), "cannot write a.out: it is an input too"),
        (&format!("{add} --arg null"), "lane 0 reads 1 byte at 0x0, outside every buffer"),
        (
            &format!("{add} --arg buffer:short"),
            "in work-group (0, 0, 0), wave 0: lane 3 reads 1 byte at offset 3, outside the 3 bytes of short",
        ),
        (&format!("{add} --arg buffer:a --dynamic-lds 65537"), "it needs 65537 bytes of LDS"),
        ("add --grid 512 --group 512", "it takes work-groups of 1 to 256 work-items, not 512"),
        ("add --grid 1,0 --group 1", "one to three positive numbers"),
        ("lonely --grid 128 --group 128", "wave 0 waits at a barrier that wave 1 never reaches"),
        ("endless --grid 1 --group 1", "within the limit of 1000000 steps: a loop may be endless"),
        ("traps --grid 1 --group 1", "wave 0 traps"),
        ("strange --grid 1 --group 1", "an opcode without a meaning: V_NOT_KNOWN"),
        ("helper --grid 1 --group 1", "there is no such kernel; the file has `add`, `echo`"),
    ] {
        let folder = Folder::new(&[("a", &[0; 4]), ("a.out", b"old"), ("short", &[0; 3])]);
        let output = folder.command(&format!("{RUN} {line}"));
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(message), "{line}: {stderr}");
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert_eq!(
            (folder.read("a.out"), fs::read_dir(&folder.0).unwrap().count()),
            (b"old".into(), 4)
        );
    }
}

#[test]
fn mir_saved_on_windows_verifies_and_runs_alike() {
    let folder = Folder::new(&[("a", &[1, 2]), ("b", &[10, 20])]);
    folder.command("compile --mcpu gfx900 --keep-going in.mir -o selected.mir");
    let verdict = folder.command("verify --mcpu gfx900 selected.mir");
    for file in ["in.mir", "selected.mir"] {
        let text = String::from_utf8(folder.read(file)).unwrap();
        let saved = format!("\u{feff}{}\r\n# Größe", Vec::from_iter(text.lines()).join("\r\n"));
        fs::write(folder.0.path().join(file), saved).unwrap();
        folder.succeed(&format!(
            "run --mcpu gfx900 {file} --kernel add --grid 2 --group 2 --arg buffer:a --arg buffer:b"
        ));
        assert_eq!(folder.read("a.out"), [11, 22]);
    }
    assert_eq!(folder.command("verify --mcpu gfx900 selected.mir"), verdict);
}
