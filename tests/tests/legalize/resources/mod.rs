//! Buffers, images and rays: which bits of the inputs reach which operand of the access.

mod buffers;
mod images;
mod llc;
mod trace;

use crate::{function, instructions, try_legalize};

/// Writes a function that calls one intrinsic, with inputs from `$vgpr0` on.
#[derive(Default)]
struct Caller {
    lines: Vec<String>,
    values: usize,
    registers: usize,
}

impl Caller {
    fn fresh(&mut self) -> String {
        self.values += 1;
        format!("%{}", self.values)
    }

    fn define(&mut self, ty: &str, instruction: &str) -> String {
        let value = self.fresh();
        self.lines.push(format!("{value}:_({ty}) = {instruction}"));
        value
    }

    fn gather(&mut self, ty: &str, opcode: &str, count: usize, piece: &str) -> String {
        let pieces: Vec<_> = (0..count).map(|_| self.operand(piece)).collect();
        self.define(ty, &format!("{opcode} {}", pieces.join(", ")))
    }

    /// An immediate `7`, a constant `=7`, an input plus a constant `+7`, or an input of a type.
    fn operand(&mut self, text: &str) -> String {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            text.to_owned()
        } else if let Some(constant) = text.strip_prefix('=') {
            self.define("s32", &format!("G_CONSTANT i32 {constant}"))
        } else if let Some(constant) = text.strip_prefix('+') {
            let (base, constant) = (self.operand("s32"), self.operand(&format!("={constant}")));
            self.define("s32", &format!("G_ADD {base}, {constant}"))
        } else if let Some((count, element)) = trace::vector(text) {
            self.gather(text, "G_BUILD_VECTOR", count, element)
        } else if trace::size(text) > 32 {
            self.gather(text, "G_MERGE_VALUES", trace::size(text) / 32, "s32")
        } else if trace::size(text) < 32 {
            self.gather(text, "G_TRUNC", 1, "s32")
        } else {
            self.registers += 1;
            self.define(text, &format!("COPY $vgpr{}", self.registers - 1))
        }
    }

    /// `call` is `TYPE, ... = name OPERAND, ...`. The results are used at the end.
    fn write(mut self, call: &str) -> String {
        let (results, call) = call.split_once(" = ").unwrap_or(("", call));
        let (name, operands) = call.split_once(' ').unwrap();
        let operands: Vec<_> = operands.split(", ").map(|text| self.operand(text)).collect();
        let types = results.split(", ").filter(|ty| !ty.is_empty());
        let results: Vec<_> = types.map(|ty| (self.fresh(), ty)).collect();
        let defs: Vec<_> = results.iter().map(|(value, ty)| format!("{value}:_({ty})")).collect();
        self.lines.push(format!(
            "{}{} G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.{name}), {} \
             :: (load store (s32), addrspace 8)",
            defs.join(", "),
            if defs.is_empty() { "" } else { " =" },
            operands.join(", "),
        ));
        let uses: String = results.iter().map(|(value, _)| format!(", implicit {value}")).collect();
        self.lines.push(format!("S_ENDPGM 0{uses}"));
        function(&self.lines.join("\n"))
    }
}

/// The accesses that `call` becomes, and then what it yields if it has results.
fn lowered(call: &str, target: &str) -> Vec<String> {
    let mir = crate::legalize(&Caller::default().write(call), target);
    trace::trace(&instructions(&mir)).iter().map(ToString::to_string).collect()
}

fn assert_refused(call: &str, target: &str, reason: &str) {
    let error = try_legalize(&Caller::default().write(call), target).unwrap_err();
    assert!(error.contains(reason) && error.contains(target), "{error}");
}
