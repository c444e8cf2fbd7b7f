// The part of C's expressions that gettext allows in Plural-Forms.
#include "assets/locale/po.h"

#include "core/text.h"

enum { DEEPEST_FORMULA = 100 };

typedef struct {
    const char *at;
    uint64_t n;
    int depth;
    bool failed;
} Formula;

// In the order of `apply`. A sign comes before those that it starts with.
static const struct {
    const char *sign;
    int strength;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static uint64_t apply(size_t operator, uint64_t a, uint64_t b) {
    const uint64_t results[] = {a || b,    a && b, a == b, a != b, a <= b,        a >= b,
                                a<b, a> b, a + b,  a - b,  a * b,  b ? a / b : 0, b ? a % b : 0};
    return results[operator];
}

static bool take(Formula *formula, const char *sign) {
    formula->at += strspn(formula->at, " \t");
    if (!text_starts_with(formula->at, sign)) return false;
    formula->at += strlen(sign);
    return true;
}

static uint64_t expression(Formula *formula, int weakest);

static uint64_t operand(Formula *formula) {
    if (take(formula, "n")) return formula->n;
    if (take(formula, "!")) return !expression(formula, 7);
    uint64_t value = 0;
    if (take(formula, "(")) {
        value = expression(formula, 0);
        formula->failed |= !take(formula, ")");
        return value;
    }
    size_t digits = strspn(formula->at, "0123456789");
    formula->failed |= digits == 0;
    while (digits-- > 0) value = value * 10 + (uint64_t)(*formula->at++ - '0');
    return value;
}

// Reads operators that are at least as strong as `weakest`. That of ?: is 0.
static uint64_t expression(Formula *formula, int weakest) {
    formula->failed |= ++formula->depth > DEEPEST_FORMULA;
    if (formula->failed) return 0;
    uint64_t value = operand(formula);
    for (size_t i = 0; i < COUNT_OF(operators) && !formula->failed;) {
        if (operators[i].strength >= weakest && take(formula, operators[i].sign)) {
            value = apply(i, value, expression(formula, operators[i].strength + 1));
            i = 0;
        } else {
            i++;
        }
    }
    if (weakest == 0 && take(formula, "?")) {
        uint64_t yes = expression(formula, 0);
        formula->failed |= !take(formula, ":");
        uint64_t no = expression(formula, 0);
        value = value ? yes : no;
    }
    formula->depth--;
    return value;
}

bool plural_formula_evaluate(const char *text, uint64_t n, uint64_t *form) {
    Formula formula = {text, n};
    *form = expression(&formula, 0);
    take(&formula, "");
    return !formula.failed && !*formula.at;
}
