// User code that carries the toolkit's own attribute.
#include "../check.cuh"

namespace hides_a_redeclaration {
int wrap(int at);
__host__ __device__ __attribute__((cudart_builtin)) int wrap(int at); // expect: cudart-builtin-attribute warning
} // namespace hides_a_redeclaration

namespace first_declaration {
__attribute__((cudart_builtin)) __host__ __device__ float gain(float x); // expect: cudart-builtin-attribute warning
} // namespace first_declaration

namespace toolkit_macro {
extern __host__ __device__ __cudart_builtin__ int level(int x); // expect: cudart-builtin-attribute warning
} // namespace toolkit_macro

namespace own_macro {
#define NO_SPACE_WARNING __attribute__((cudart_builtin))
NO_SPACE_WARNING __host__ __device__ int sign(int x); // expect: cudart-builtin-attribute warning
} // namespace own_macro

namespace in_a_list {
__attribute__((nothrow, cudart_builtin)) __host__ __device__ int parity(int x); // expect: cudart-builtin-attribute warning
} // namespace in_a_list
