// Compares a hash of a million results of each maths function with the pinned one. It needs nothing
// but ghost_maths, so that it runs on every target.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RESULTS = 1000000 };

// A change to one of these makes recordings diverge.
#define FUNCTIONS(X)                                                                               \
    X(acos, (x), 0x0a97d7268f9e8fa1)                                                               \
    X(asin, (x), 0x27140a8aaa7e0984)                                                               \
    X(atan, (x), 0x85c9e685e515d0fe)                                                               \
    X(atan2, (x, y), 0x4510b5c60b22293f)                                                           \
    X(sin_less_cos, (x), 0x597ed01bd43220f9)                                                       \
    X(ceil, (x), 0x7c78afb6ce3ecfb8)                                                               \
    X(cos, (x), 0x8988640404734182)                                                                \
    X(cosh, (x), 0xb2090e65545e45d9)                                                               \
    X(exp, (x), 0x5467cafa42d82170)                                                                \
    X(exp2, (x), 0xeebe1a54dc934112)                                                               \
    X(expm1, (x), 0x2eab0d604c53dcf2)                                                              \
    X(floor, (x), 0xa462ee3b2b2b7e29)                                                              \
    X(fmax, (x, y), 0xeab13618b19d2b14)                                                            \
    X(fmin, (x, y), 0x0166255cf298d470)                                                            \
    X(fmod, (x, y), 0xf7b51b2b67ab2cd5)                                                            \
    X(hypot, (x, y), 0xc178d3a7c5f95a8d)                                                           \
    X(log, (x), 0x27a22eb00faff7ed)                                                                \
    X(log10, (x), 0x448ffd6e2993dcac)                                                              \
    X(log2, (x), 0xdcd3de6f62f4f7ac)                                                               \
    X(pow, (x, y), 0x203fc14790b007b6)                                                             \
    X(remainder, (x, y), 0x5a14144dcd0c4b8f)                                                       \
    X(rint, (x), 0xd1c38a464c4345a5)                                                               \
    X(round, (x), 0x4e729488c0745227)                                                              \
    X(sin, (x), 0xaaa7d0ea0128eff2)                                                                \
    X(sinh, (x), 0x0048919c9521f49d)                                                               \
    X(sqrt, (x), 0x2a3149c39535ff4f)                                                               \
    X(tan, (x), 0x4b2564fa6c033c2d)                                                                \
    X(tanh, (x), 0x2c15af422f11366c)                                                               \
    X(trunc, (x), 0x317d43b6d0cc7f65)

void sincos(double x, double *sine, double *cosine);
void sincosf(float x, float *sine, float *cosine);

static uint64_t state;

static uint64_t random_bits(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

// Mostly of the sizes that games use, but also any double at all, and the special ones.
static double random_number(void) {
    static const double special[] = {0.0, -0.0, 1, -1, 0.5, 2, INFINITY, -INFINITY};
    static const double scales[] = {1, 1, 1, 4, 4, 30, 1000, 1e6};
    uint64_t kind = random_bits() >> 32, bits = random_bits();
    if (kind % 256 == 0) return special[bits >> 61];
    if (kind % 256 > 8) return (double)(int64_t)bits * 0x1p-63 * scales[kind >> 29];
    double any;
    memcpy(&any, &bits, sizeof any);
    return isnan(any) ? NAN : any;
}

// The sign and payload of a NaN are the processor's choice.
static uint64_t add(uint64_t hash, double result) {
    uint64_t bits = 1;
    if (!isnan(result)) memcpy(&bits, &result, sizeof bits);
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static double sin_less_cos(double x) {
    double sine, cosine;
    sincos(x, &sine, &cosine);
    return sine - cosine;
}

static float sin_less_cosf(float x) {
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    return sine - cosine;
}

#define DEFINE(name, arguments, ...)                                                               \
    static double of_##name(double x, double y) { return (void)y, name arguments; }                \
    static float of_##name##f(float x, float y) { return (void)y, name##f arguments; }
FUNCTIONS(DEFINE)

typedef struct {
    const char *name;
    double (*of_doubles)(double, double);
    float (*of_floats)(float, float);
    uint64_t pinned;
} Function;

#define ENTRY(name, arguments, pinned) {#name, of_##name, of_##name##f, pinned},
static const Function functions[] = {FUNCTIONS(ENTRY)};

static int check(const Function *function) {
    uint64_t hash = 0;
    state = 0x2545f4914f6cdd1d;
    for (int i = 0; i < RESULTS; i++) {
        double x = random_number(), y = random_number();
        hash = add(hash, function->of_doubles(x, y));
        hash = add(hash, function->of_floats((float)x, (float)y));
    }
    if (hash == function->pinned) return 0;
    printf("%s: 0x%016" PRIx64 " is not the pinned hash\n", function->name, hash);
    return 1;
}

// A compiler that works out a call itself rounds correctly, and for this angle musl does not.
static int check_constants(void) {
    volatile double angle = 2.5;
    if (sin(2.5) == sin(angle)) return 0;
    puts("the compiler works out sin itself");
    return 1;
}

int main(void) {
    int failed = check_constants();
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        failed |= check(&functions[i]);
    return failed;
}
