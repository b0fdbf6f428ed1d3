//! Programs in the shapes that a trace compiler finds hard. Those that are too long to keep are generated.

use std::fs;

use anyhow::Result;

use crate::paths;
use crate::program::Program;

const FOLDER: &str = "tests/bench/cliffs";

const SWITCH_CASES: [usize; 4] = [20, 200, 1000, 3000];
const METHOD_COUNTS: [usize; 3] = [500, 2000, 4000];
const STATE_COUNTS: [usize; 2] = [300, 1000];
const LOOP_COUNT: usize = 512;
/// How often each path or method runs. A program that does less is mostly warming up.
const RUNS_OF_EACH: usize = 2000;
const MIN_STEPS: usize = 500_000;

pub fn programs() -> Result<Vec<Program>> {
    let mut programs = Program::find_all(&paths::project(FOLDER), "")?;
    let mut generated = vec![("LoopOffsets".to_owned(), loop_offsets())];
    generated.extend(METHOD_COUNTS.map(|count| (format!("Methods{count}"), methods(count))));
    generated.extend(SWITCH_CASES.map(|cases| (format!("Packed{cases}"), switch(cases, 1))));
    generated.extend(SWITCH_CASES.map(|cases| (format!("Sparse{cases}"), switch(cases, 1009))));
    generated.extend(STATE_COUNTS.map(|count| (format!("States{count}"), state_machine(count))));

    let folder = paths::target("cliffs");
    fs::create_dir_all(&folder)?;
    for (name, members) in generated {
        let source = folder.join(&name).with_extension("java");
        fs::write(&source, format!("public class {name} {{\n{members}}}\n"))?;
        programs.push(Program::load(&source)?);
    }
    Ok(programs)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// A `main` that runs `step` for each of `count` paths, with a new random `seed` each time.
fn random_steps(count: usize, step: &str) -> String {
    let steps = MIN_STEPS.max(count * RUNS_OF_EACH);
    format!(
        "public static void main(String[] args) {{
            int x = 1, seed = 1, state = 0;
            for (int i = 0; i < {steps}; i++) {{
                seed = seed * 1103515245 + 12345;
                {step}
            }}
            System.out.println(x + state);
        }}\n"
    )
}

/// Cases that are equally likely, with keys that are `spacing` apart.
fn switch(cases: usize, spacing: usize) -> String {
    let arms = lines(cases, |n| format!("case {}: return x * {} + {n};", n * spacing, 2 * n + 3));
    let main = random_steps(cases, &format!("x = step((seed >>> 8) % {cases} * {spacing}, x);"));
    format!("static int step(int key, int x) {{ switch (key) {{\n{arms}}} return x; }}\n{main}")
}

/// A switch inside its loop, whose every case chooses between two next states.
fn state_machine(states: usize) -> String {
    let arms = lines(states, |n| {
        let [near, far] = [n + 1, 7 * n + 3].map(|next| next % states);
        format!(
            "case {n}: if (seed < 0) {{ x += {n}; state = {near}; }} else {{ x *= 3; state = {far}; }} break;"
        )
    });
    random_steps(2 * states, &format!("switch (state) {{\n{arms}}}"))
}

/// Small methods that are called in turn, a hundred to a caller.
fn methods(count: usize) -> String {
    let small = lines(count, |n| {
        format!(
            "static int m{n}(int x) {{ return (x ^ x >>> {}) * {} + {n}; }}",
            n % 13 + 3,
            2 * n + 3
        )
    });
    let callers = lines(count / 100, |group| {
        let calls = lines(100, |n| format!("x = m{}(x);", 100 * group + n));
        format!("static int group{group}(int x) {{\n{calls}return x; }}")
    });
    let calls = lines(count / 100, |group| format!("x = group{group}(x);"));
    format!(
        "{small}{callers}public static void main(String[] args) {{
            int x = 1;
            for (int i = 0; i < {RUNS_OF_EACH}; i++) {{\n{calls}}}
            System.out.println(x);
        }}\n"
    )
}

/// Copies of a loop, at many distances from the method that it calls. A letter is written around each,
/// by so little code that compiling it does not count against one of them.
fn loop_offsets() -> String {
    let loops = lines(LOOP_COUNT, |n| {
        let padding = "x = -x; ".repeat(n % 5);
        format!(
            "static int loop{n}(int x) {{ {padding}for (int i = 0; i < 10000; i++) x = step(x) ^ i; return x; }}"
        )
    });
    let calls = lines(LOOP_COUNT, |n| format!("x = loop{n}(x); out.write('a' + (x >>> 28));"));
    format!(
        "static int step(int x) {{ return x * 0x5a17c3 + 1; }}
        {loops}public static void main(String[] args) throws java.io.IOException {{
            java.io.OutputStream out = new java.io.FileOutputStream(java.io.FileDescriptor.out);
            int x = 1;
            out.write('a');\n{calls}}}\n"
    )
}
