//! The buffer, image and ray intrinsics that a processor has, beside what llc makes of them.

use std::process::Command;

use amdgpu_backend::{Module, Options};
use amdgpu_tables::features::{Feature, SUBTARGETS};
use amdgpu_tables::instructions::Opcode;
use fastrand::Rng;
use pretty_assertions::assert_eq;
use tblgen_runtime::FeatureSet;

use super::trace::trace;
use crate::{PROCESSORS, instructions, try_legalize};

const RESOURCE: &str = "<4 x i32> inreg";

/// A call in IR. An argument is `TYPE`, `TYPE inreg` or `TYPE=CONSTANT`.
struct Call {
    name: &'static str,
    result: String,
    arguments: Vec<String>,
}

impl Call {
    /// A shader that makes the call and stores its results.
    fn shader(&self, number: usize) -> String {
        let Self { name, result, .. } = self;
        let (mut params, mut arguments) = (Vec::new(), Vec::new());
        for (position, argument) in self.arguments.iter().enumerate() {
            if argument.contains('=') {
                arguments.push(argument.replace('=', " "));
            } else {
                params.push(format!("{argument} %p{position}"));
                arguments.push(format!("{} %p{position}", argument.trim_end_matches(" inreg")));
            }
        }
        let call = format!("call {result} @{name}({})", arguments.join(", "));
        let store = |ty, value| format!("store volatile {ty} {value}, ptr addrspace(1) poison");
        let body = match result.strip_prefix('{').and_then(|fields| fields.strip_suffix('}')) {
            None if result == "void" => call,
            None => format!("%r = {call}\n{}", store(result.as_str(), "%r".to_owned())),
            Some(fields) => {
                fields.split(", ").enumerate().fold(format!("%r = {call}"), |body, (i, ty)| {
                    let stored = store(ty, format!("%r{i}"));
                    format!("{body}\n%r{i} = extractvalue {result} %r, {i}\n{stored}")
                })
            }
        };
        format!(
            "define amdgpu_ps void @f{number}({}) {{\n{body}\nret void\n}}\n",
            params.join(", ")
        )
    }
}

/// Draws the types and immediates of calls of one intrinsic, among those that llc compiles.
struct Draw<'a> {
    rng: &'a mut Rng,
    features: &'a FeatureSet,
    name: &'static str,
    arguments: Vec<String>,
}

fn channels(count: u32, element: &str) -> String {
    if count == 1 { element.to_owned() } else { format!("<{count} x {element}>") }
}

impl Draw<'_> {
    fn has(&self, word: &str) -> bool {
        self.name.split('.').any(|part| part == word)
    }

    fn pick<'t>(&mut self, choices: &[&'t str]) -> &'t str {
        choices[self.rng.usize(..choices.len())]
    }

    fn push(&mut self, count: usize, argument: &str) {
        self.arguments.extend(vec![argument.to_owned(); count]);
    }

    fn call(mut self) -> Option<Call> {
        let result = match self.name.strip_prefix("llvm.amdgcn.")?.split('.').next()? {
            "image" if self.has("ray") => self.ray(),
            "image" => self.image(),
            "raw" | "struct" => self.buffer()?,
            "s" if self.has("buffer") && self.has("load") => {
                self.arguments = [RESOURCE, "i32 inreg", "i32=0"].map(String::from).into();
                self.pick(&["i32", "<3 x i32>", "<8 x float>", "<16 x i32>"]).to_owned()
            }
            _ => return None,
        };
        Some(Call { name: self.name, result, arguments: self.arguments })
    }

    fn ray(&mut self) -> String {
        let vector = "<3 x float>";
        let (arguments, result) = if self.has("dual") || self.has("bvh8") {
            let nodes = if self.has("dual") { "<2 x i32>" } else { "i32" };
            let result = "{<10 x i32>, <3 x float>, <3 x float>}";
            (vec!["i64", "float", "i8", vector, vector, nodes, RESOURCE], result)
        } else {
            let (node, direction) =
                (self.pick(&["i32", "i64"]), self.pick(&[vector, "<3 x half>"]));
            (vec![node, "float", vector, direction, direction, RESOURCE], "<4 x i32>")
        };
        self.arguments.extend(arguments.into_iter().map(String::from));
        result.to_owned()
    }

    /// The type of an atomic's data, which it pushes.
    fn atomic_data(&mut self) -> &'static str {
        let ty = if self.has("pk") {
            "<2 x half>"
        } else if ["flt", "fadd", "fmin", "fmax"].iter().any(|word| self.has(word)) {
            if self.features.contains(Feature::Gfx90aInsts) { "double" } else { "float" }
        } else if self.has("u32") {
            "i32"
        } else {
            self.pick(&["i32", "i64"])
        };
        self.push(1 + usize::from(self.has("cmpswap")), ty);
        ty
    }

    fn buffer(&mut self) -> Option<String> {
        let needed = [
            ("fadd", [Feature::AtomicFaddRtn; 2]),
            ("fmin", [Feature::AtomicFminFmaxF32, Feature::AtomicFminFmaxF64]),
            ("fmax", [Feature::AtomicFminFmaxF32, Feature::AtomicFminFmaxF64]),
        ];
        let lacks = |any: [Feature; 2]| !self.features.contains_any(&any.map(Feature::id));
        if self.has("lds") || needed.into_iter().any(|(word, any)| self.has(word) && lacks(any)) {
            return None;
        }
        let data = if self.has("format") || self.has("tbuffer") {
            self.pick(&["half", "<2 x half>", "<4 x half>", "float", "<3 x float>", "<4 x float>"])
        } else {
            self.pick(&["i8", "half", "i32", "<4 x half>", "i64", "i96", "ptr", "<2 x i64>"])
        };
        let result = if self.has("store") {
            self.push(1, data);
            "void".to_owned()
        } else if !self.has("load") {
            self.atomic_data().to_owned()
        } else if self.has("struct") && !self.has("tbuffer") && self.rng.u8(..3) == 0 {
            format!("{{{}, i32}}", channels(self.rng.u32(1..=4), "float"))
        } else {
            data.to_owned()
        };
        self.push(1, if self.has("ptr") { "ptr addrspace(8) inreg" } else { RESOURCE });
        self.push(self.has("struct").into(), "i32");
        let offset = self.pick(&["i32", "i32=40", "i32=8200", "i32=-4", "i32=9000000"]);
        self.push(1, offset);
        self.push(1, "i32 inreg");
        self.push(self.has("tbuffer").into(), "i32=22");
        self.push(1, "i32=2");
        Some(result)
    }

    fn image(&mut self) -> String {
        let gathers = self.has("gather4") || self.has("msaa") && !self.has("x");
        let queries = self.has("getlod") || self.has("getresinfo");
        let element = if queries { "float" } else { self.pick(&["float", "half"]) };
        let count = if gathers {
            4
        } else if self.has("x") {
            1
        } else if self.has("store") && element == "half" {
            // What pads an odd count is arbitrary, and llc cannot always select a single half.
            2 * self.rng.u32(1..=2)
        } else {
            self.rng.u32(1..=4)
        };
        let mut result = channels(count, element);
        let mut reports = false;
        if self.has("atomic") {
            result = self.atomic_data().to_owned();
        } else if self.has("store") || self.has("nortn") {
            self.push(self.has("store").into(), &result);
            self.push(1, &format!("i32={}", (1 << count) - 1));
            result = "void".to_owned();
        } else {
            let mask = if gathers { 2 } else { 15 >> self.rng.u32(4 - count..4) };
            self.push(1, &format!("i32={mask}"));
            reports = self.rng.u8(..3) == 0
                && !(queries || gathers && element == "half")
                && !self.features.contains(Feature::Gfx90aInsts);
        }
        self.image_address();
        self.push(1, &format!("i32={}", u8::from(reports)));
        self.push(1, "i32=0");
        if reports { format!("{{{result}, i32}}") } else { result }
    }

    /// Pushes the address, the resource and what goes with a sampler.
    fn image_address(&mut self) {
        let dimensions = [
            ("1d", 1, 1),
            ("2d", 2, 2),
            ("3d", 3, 3),
            ("cube", 3, 2),
            ("1darray", 2, 1),
            ("2darray", 3, 2),
            ("2dmsaa", 3, 0),
            ("2darraymsaa", 4, 0),
        ];
        let (_, coordinates, gradients) = dimensions.into_iter().find(|d| self.has(d.0)).unwrap();
        let levels = ["mip", "l", "cl"].iter().filter(|word| self.has(word)).count();
        let coordinates = if self.has("getresinfo") { 1 } else { coordinates + levels };
        let samples = ["sample", "gather4", "getlod"].iter().any(|word| self.has(word));
        let floats = ["float", "half"];
        let coordinate = self.pick(if samples { &floats } else { &["i32", "i16"] });
        let g16 = self.features.contains(Feature::G16);
        let gradient = if g16 { self.pick(&floats) } else { coordinate };
        self.push(self.has("o").into(), "i32");
        self.push(self.has("b").into(), coordinate);
        self.push(self.has("c").into(), "float");
        self.push(if self.has("d") || self.has("cd") { 2 * gradients } else { 0 }, gradient);
        self.push(coordinates, coordinate);
        self.push(1, "<8 x i32> inreg");
        self.push(samples.into(), RESOURCE);
        self.push(samples.into(), "i1=0");
    }
}

fn calls(processor: &str, seed: u64) -> Vec<Call> {
    let features = &SUBTARGETS.select(processor, "").unwrap();
    let mut rng = Rng::with_seed(seed);
    let available = Opcode::all().map(Opcode::info).filter(|op| features.contains_all(op.requires));
    // The hundreds of samples are much alike, so each processor takes a quarter of them.
    let draws = |position: u64, name: &str| {
        if name.ends_with(".ray") {
            8
        } else {
            usize::from(!name.contains("sample") || (position / 3 + seed).is_multiple_of(4))
        }
    };
    available
        .zip(0..)
        .flat_map(|(op, position)| vec![op.name; draws(position, op.name)])
        .filter_map(|name| Draw { rng: &mut rng, features, name, arguments: Vec::new() }.call())
        .collect()
}

fn llc(input: &str, language: &str, processor: &str, arguments: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = Command::new("llc-22")
        .args(["-global-isel", "-mtriple=amdgcn-amd-amdpal", "-o", "-"])
        .args([format!("-x={language}"), format!("-mcpu={processor}")])
        // It would wrap an atomic in a reduction over the wave.
        .arg("-amdgpu-atomic-optimizer-strategy=None")
        .args(arguments)
        .arg(file.path())
        .output()
        .expect("llc-22 is installed");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "on {processor}: {complaint:.2000}");
    String::from_utf8(output.stdout).unwrap()
}

/// `v[4:7]` as `v*4`, and `s3` as `s`.
fn without_register_number(word: &str) -> String {
    let name = word.trim_matches(['[', ',']);
    let Some(numbers) = name.strip_prefix(['v', 's', 'a']).filter(|_| name != "a16") else {
        return word.to_owned();
    };
    let numbers = numbers.trim_matches(['[', ']']).split(':').map(str::parse::<u32>);
    match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
        Ok([first, last]) => format!("{}*{}", &name[..1], last - first + 1),
        Ok(_) => name[..1].to_owned(),
        Err(_) => word.to_owned(),
    }
}

/// For each function, its image and buffer instructions.
fn accesses(assembly: &str) -> Vec<Vec<String>> {
    let is_access = |line: &&str| {
        ["image_", "buffer_", "tbuffer_", "s_buffer_"].iter().any(|kind| line.starts_with(kind))
    };
    let shape = |line: &str| {
        let words = line.split(';').next().unwrap().split_whitespace();
        words.map(without_register_number).collect::<Vec<_>>().join(" ")
    };
    let functions = assembly.split("; -- Begin function").skip(1);
    functions
        .map(|text| text.lines().map(str::trim).filter(is_access).map(shape).collect())
        .collect()
}

/// We refuse these. llc compiles them to an instruction that its own assembler does not know.
fn wants_missing_status(call: &Call, processor: &str) -> bool {
    ["gfx90a", "gfx942"].contains(&processor) && call.result.starts_with('{')
}

#[test]
#[ignore = "needs llc-22"]
fn accesses_get_the_operands_and_the_instructions_that_llc_gives_them() {
    for (seed, processor) in (0..).zip(PROCESSORS) {
        let mut calls = calls(processor, seed);
        calls.retain(|call| !wants_missing_status(call, processor));
        let shaders: Vec<_> = calls.iter().enumerate().map(|(i, call)| call.shader(i)).collect();
        let mir = llc(&shaders.concat(), "ir", processor, &["-stop-after=irtranslator"]);
        let ours = try_legalize(&mir, processor).unwrap_or_else(|error| panic!("{error:.2000}"));
        let theirs = llc(&mir, "mir", processor, &["-run-pass=legalizer"]);
        let finish = ["-start-after=legalizer", "-verify-machineinstrs"];
        let our_code = accesses(&llc(&ours, "mir", processor, &finish));
        let their_code = accesses(&llc(&shaders.concat(), "ir", processor, &[]));

        let [ours, theirs] = [&ours, &theirs].map(|mir| mir.split("\nname:").collect::<Vec<_>>());
        for (i, call) in calls.iter().enumerate() {
            let context = format!("on {processor}:\n{}", shaders[i]);
            assert_eq!(our_code[i], their_code[i], "{context}");
            assert_eq!(our_code[i].len(), 1, "{context}");

            let [ours, theirs] = [ours[i + 1], theirs[i + 1]].map(|f| trace(&instructions(f)));
            let ([ours], [theirs]) = (&ours[..], &theirs[..]) else { panic!("{context}") };
            // Here llc's GlobalISel swaps the halves that the ISA and its SelectionDAG agree on.
            let llc_swaps = ["gfx1100", "gfx1200"].contains(&processor)
                && call.name.ends_with(".ray")
                && call.arguments[3] == "<3 x half>";
            assert_eq!(ours.refines(theirs), !llc_swaps, "{context}{ours}\n{theirs}");
        }
    }
}

/// An access with its VGPRs only counted, since the allocator decides whether they are consecutive.
fn with_vgprs_counted(access: &str) -> (Vec<&str>, u32) {
    let size = |word: &str| match word.strip_prefix("v*") {
        Some(count) => count.parse::<u32>().ok(),
        None => (word == "v").then_some(1),
    };
    let words = access.split(' ');
    (words.clone().filter(|word| size(word).is_none()).collect(), words.filter_map(size).sum())
}

#[test]
#[ignore = "needs llc-22"]
fn accesses_are_selected_as_llc_selects_them() {
    for (seed, processor) in (7..).zip(PROCESSORS) {
        let is_cdna2 = ["gfx90a", "gfx942"].contains(&processor);
        // In these, llc makes what its own assembler refuses.
        let assembles = |call: &Call| {
            !(wants_missing_status(call, processor)
                || call.name.ends_with("nortn") && call.arguments[0] == "i32=7")
        };
        let calls: Vec<_> =
            calls(processor, seed).into_iter().filter(assembles).step_by(3).collect();
        let shaders: Vec<_> = calls.iter().enumerate().map(|(i, call)| call.shader(i)).collect();
        let mir = llc(&shaders.concat(), "ir", processor, &["-stop-after=irtranslator"]);
        let mut module = Module::parse("in.mir", &mir).unwrap();
        let compiled = module.compile(&Options::new(processor, "").unwrap());
        compiled.unwrap_or_else(|error| panic!("{:.2000}", error.to_string()));
        let finish = ["-start-after=instruction-select", "-verify-machineinstrs"];
        let ours = accesses(&llc(&module.to_string(), "mir", processor, &finish));
        let theirs = accesses(&llc(&shaders.concat(), "ir", processor, &[]));

        for (i, call) in calls.iter().enumerate() {
            let context = format!("on {processor}:\n{}", shaders[i]);
            let ([ours], [theirs]) = (&ours[i][..], &theirs[i][..]) else { panic!("{context}") };
            let (ours, theirs) = (with_vgprs_counted(ours), with_vgprs_counted(theirs));
            assert_eq!(ours.0, theirs.0, "{context}");
            // An address of one dword is padded there.
            let padding = u32::from(is_cdna2 && call.name.contains("image"));
            assert!((theirs.1..=theirs.1 + padding).contains(&ours.1), "{context}");
        }
    }
}
