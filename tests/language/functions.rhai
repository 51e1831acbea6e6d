private fn twice(x) { x * 2 }
private fn plus2(x, z) { x += z; x }
private fn best(list) { list.sort(); if list.is_empty() { 0 } else { list[-1] } }
private fn early(x) { for n in 0..3 { if n == x { return -n; } } x }
private fn bumped(by) { this += by; this }
private fn grow(item) { this.push(item); }
private fn int.described() { 1 }
private fn described() { 2 }
private fn recursive(n) { if n <= 0 { 0 } else { n + recursive(n - 1) } }
private fn gathered(x) { let own = [x]; own.push(roll("d2")); own.push(0); own }
private fn adder(n) { |x| { n += 1; x + n } }
private fn div_down(x, z) { x - z }
private fn join() { this.len() }
private fn skill() { 3 }
private fn sign() { 5 }
private fn is_zero(x) { x == 1 }
