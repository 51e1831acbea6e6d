// The library's functions that take a function. That may roll dice, so the VM runs them itself.
// Each must call its function in the same order as `sandbox/library/callbacks.rs`, or as Rhai.

fn clamped(position, length) {
    max(0, min(length, if position < 0 { position + length } else { position }))
}

fn first(f, start, wanted) {
    for at in clamped(start, this.len())..this.len() {
        if visit(f, this, at) { if wanted { return at; } } else if !wanted { return at; }
    }
    -1
}

fn item(at) { if at >= 0 { this[at] } }

fn first_answer(f, start) {
    for at in clamped(start, this.len())..this.len() {
        let answer = visit(f, this, at);
        switch answer { () => (), false => throw, _ => return answer }
    }
}

fn array.some(f) { this.first(f, 0, true) >= 0 }
fn array.all(f) { this.first(f, 0, false) < 0 }
fn array.index_of(f) { this.first(f, 0, true) }
fn array.index_of(f, start) { this.first(f, start, true) }
fn array.find(f) { this.item(this.first(f, 0, true)) }
fn array.find(f, start) { this.item(this.first(f, start, true)) }
fn array.find_map(f) { this.first_answer(f, 0) }
fn array.find_map(f, start) { this.first_answer(f, start) }

fn array.for_each(f) {
    for at in 0..this.len() { visit_as_this(f, this, at); }
}

fn array.map(f) {
    let answers = [];
    for at in 0..this.len() { answers.push(visit(f, this, at)); }
    answers
}

fn map.map(f) {
    let answers = #{};
    for key in this.keys() { answers[key] = visit_entry(f, this, key, key); }
    answers
}

fn array.zip(others, f) {
    if type_of(others) != "array" { throw; }
    let answers = [];
    for at in 0..min(this.len(), others.len()) { answers.push(visit_pair(f, others, at, this[at])); }
    answers
}

fn folded(f, sum) {
    for at in 0..this.len() { sum = visit(f, this, at, sum); }
    sum
}

fn folded_back(f, sum) {
    let at = this.len();
    while at > 0 { at -= 1; sum = visit(f, this, at, sum); }
    sum
}

fn array.reduce(f) { this.folded(f, ()) }
fn array.reduce(f, sum) { this.folded(f, sum) }
fn array.reduce_rev(f) { this.folded_back(f, ()) }
fn array.reduce_rev(f, sum) { this.folded_back(f, sum) }

fn array.filter(f) {
    let items = this;
    let accepted = [];
    for at in 0..items.len() { if visit(f, items, at) { accepted.push(items[at]); } }
    accepted
}

// What is turned down, and what is accepted.
fn sifted(items, f) {
    let refused = [];
    let accepted = [];
    for at in 0..items.len() {
        if visit(f, items, at) { accepted.push(items[at]); } else { refused.push(items[at]); }
    }
    [refused, accepted]
}

fn sifted_map(entries, f) {
    let refused = #{};
    let accepted = #{};
    for key in entries.keys() {
        if visit_entry(f, entries, key, key) { accepted[key] = entries[key]; } else { refused[key] = entries[key]; }
    }
    [refused, accepted]
}

fn keep(parts, kept) { this = parts[kept]; parts[1 - kept] }

fn map.filter(f) { sifted_map(this, f)[1] }
fn array.retain(f) { this.keep(sifted(this, f), 1) }
fn array.drain(f) { this.keep(sifted(this, f), 0) }
fn map.retain(f) { this.keep(sifted_map(this, f), 1) }
fn map.drain(f) { this.keep(sifted_map(this, f), 0) }

fn merged(items, start, end, f) {
    if end - start < 2 { return if start < end { [items[start]] } else { [] }; }
    let middle = start + (end - start) / 2;
    let earlier = merged(items, start, middle, f);
    let all = [];
    let next = 0;
    for item in merged(items, middle, end, f) {
        while next < earlier.len() {
            let answer = f.call(item, earlier[next]);
            if (switch answer { true => true, false => false, _ => answer < 0 }) { break; }
            all.push(earlier[next]);
            next += 1;
        }
        all.push(item);
    }
    for at in next..earlier.len() { all.push(earlier[at]); }
    all
}

fn array.sort(f) { this = merged(this, 0, this.len(), f); }
fn array.sort_by(f) { this = merged(this, 0, this.len(), f); }
fn array.order(f) { merged(this, 0, this.len(), f) }
fn array.order_by(f) { merged(this, 0, this.len(), f) }

// A primitive that has stopped for a hook, taken on to its result as `sandbox/hooks/interception.rs` does.
fn run_hooks(it) {
    loop {
        it = __resume(it, __run_hook(it));
        if type_of(it) != "interception" { return it; }
    }
}

// For a list of characters that the VM keeps as bits, and a closure that takes just one of them.
fn roster.filter(f) {
    let accepted = [];
    for who in this { if f.call(who) { accepted.push(who); } }
    accepted
}
fn roster.map(f) {
    let answers = [];
    for who in this { answers.push(f.call(who)); }
    answers
}
fn roster.find(f) {
    for who in this { if f.call(who) { return who; } }
}
fn roster.some(f) {
    for who in this { if f.call(who) { return true; } }
    false
}
fn roster.all(f) {
    for who in this { if f.call(who) {} else { return false; } }
    true
}
