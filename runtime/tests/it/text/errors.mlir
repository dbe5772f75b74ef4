// expected-error @+1 {{use of undeclared SSA value name}}
"my.op"(%nowhere) : (i1) -> ()
// -----
// expected-note @+1 {{previously defined here}}
%x = "my.op"() : () -> i1
// expected-error @+1 {{redefinition of SSA value '%x'}}
%x = "my.op"() : () -> i1
// -----
// expected-note @+1 {{prior use here}}
%x = "my.op"() : () -> i1
// expected-error @+1 {{use of value '%x' expects different type than prior uses: 'i2' vs 'i1'}}
"my.op"(%x) : (i2) -> ()
// -----
// expected-note @+1 {{previously used here with type 'i2'}}
"my.op"(%x) : (i2) -> ()
// expected-error @+1 {{definition of SSA value '%x#0' has type 'i1'}}
%x = "my.op"() : () -> i1
// -----
%x:2 = "my.op"() : () -> (i1, i1)
// expected-error @+1 {{reference to invalid result number}}
"my.op"(%x#2) : (i1) -> ()
// -----
"my.op"() ({ %inner = "my.op"() : () -> i1 }) : () -> ()
// expected-error @+1 {{use of undeclared SSA value name}}
"my.op"(%inner) : (i1) -> ()
// -----
// expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
%a, %b = "my.op"() : () -> i1
// -----
"my.op"() ({
  // expected-error @+1 {{reference to an undefined block}}
  "my.branch"()[^missing] : () -> ()
}) : () -> ()
// -----
"my.op"() ({
^twice:
  "my.op"() : () -> ()
// expected-error @+1 {{redefinition of block '^twice'}}
^twice:
}) : () -> ()
// -----
// What is missing is reported where it belongs, not at the next token.
// expected-error @+1 {{expected ':' followed by operation type}}
"my.op"()

"my.op"() : () -> ()
// -----
// expected-error @+1 {{integer constant out of range for attribute}}
"my.op"() {a = 128 : si8} : () -> ()
// -----
// expected-error @+1 {{hexadecimal float constant out of range for type}}
"my.op"() {a = 0x10000 : f16} : () -> ()
// -----
// expected-error @+1 {{duplicate key 'a' in dictionary attribute}}
"my.op"() {a, "a"} : () -> ()
// -----
// expected-error @+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
"my.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()
// -----
// expected-error @+1 {{ranks are not consistent between elements}}
"my.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()
// -----
// expected-error @+1 {{elements hex data size is invalid}}
"my.op"() {a = dense<"0x0102"> : tensor<3xi8>} : () -> ()
// -----
// expected-error @+1 {{sparse index #0 is not contained within the value shape}}
"my.op"() {a = sparse<[[4]], [1]> : tensor<4xi8>} : () -> ()
// -----
// expected-error @+1 {{at least one of the multiply operands has to be either a constant or symbolic}}
#square = affine_map<(i) -> (i * i)>
// -----
// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
!wrong = memref<4xf32, affine_map<(i, j) -> (j, i)>>
// -----
// expected-error @+1 {{undefined symbol alias id 'unknown'}}
"my.op"() : () -> !unknown
// -----
// expected-error @+1 {{operation location alias was never defined}}
"my.op"() : () -> () loc(#unknown)
// -----
// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"my.op"() : () -> !my.type<(>
// -----
// expected-note @+2 {{Available dialects:}}
// expected-error @+1 {{Dialect `my' not found for custom op 'my.op'}}
my.op
