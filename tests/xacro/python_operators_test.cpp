// The syntax and operators of xacro's Python expressions.
// Each expected result is what CPython 3.11 gives.
#include "tests/xacro/python_cases.h"

namespace rigsight {
namespace {

TEST(PythonSyntax, ReadsNumbersAndStrings) {
    expectPythonResults({
        {"0o17", "15"},
        {"0b101", "5"},
        {"0xff", "255"},
        {"1_000", "1000"},
        {".5", "0.5"},
        {"5.", "5.0"},
        {"1E3", "1000.0"},
        {"2.5e+2", "250.0"},
        {"1e-4", "0.0001"},
        {"9223372036854775807", "9223372036854775807"},
        {R"~('a\tb\n')~", R"~('a\tb\n')~"},
        {R"~(r'a\tb')~", R"~('a\\tb')~"},
        {R"~('\'')~", R"~("'")~"},
        {R"~('\\')~", R"~('\\')~"},
        {R"~('"')~", R"~('"')~"},
        {R"~('\'"')~", R"~('\'"')~"},
        {R"~('a' "b" 'c')~", "'abc'"},
        {"()", "()"},
        {"1,", "(1,)"},
        {"1, 2", "(1, 2)"},
        {"(1)", "1"},
        {"[1, 2,]", "[1, 2]"},
        {"{}", "{}"},
        {"{1: 'a', 'b': [2],}", "{1: 'a', 'b': [2]}"},
    });
}

TEST(PythonSyntax, OperatorsBindAsInPython) {
    expectPythonResults({
        {"1 | 2 ^ 3", "1"},     {"1 ^ 3 & 2", "3"},   {"6 & 3 << 1", "6"},        {"1 << 2 + 1", "8"},
        {"32 >> 1 + 1", "8"},   {"1 + 2 * 3", "7"},   {"10 - 4 - 3", "3"},        {"10 - 6 / 2", "7.0"},
        {"1 + 7 // 2", "4"},    {"1 + 7 % 4", "4"},   {"24 / 4 * 2", "12.0"},     {"-3 ** 2", "-9"},
        {"(-3) ** 2", "9"},     {"--3", "3"},         {"+-3.5", "-3.5"},          {"~5", "-6"},
        {"not 1 == 2", "True"}, {"not 0 and 0", "0"}, {"1 or 0 and 0", "1"},      {"1 | 2 == 3", "True"},
        {"0 and 1 / 0", "0"},   {"2 or 1 / 0", "2"},  {"1 / 0 if 0 else 5", "5"}, {"2 < 1 < 1 / 0", "False"},
    });
}

TEST(PythonOperators, KeepIntegersAndFloatsApart) {
    expectPythonResults({
        {"7 // 2", "3"},          {"7 // -2", "-4"},     {"-7 // -2", "3"},
        {"-6 // 2", "-3"},        {"7 % -2", "-1"},      {"-6 % 3", "0"},
        {"7.5 // 2", "3.0"},      {"-7.5 // 2", "-4.0"}, {"-7.5 % 2", "0.5"},
        {"6.0 % -3", "-0.0"},     {"1 - 0.25", "0.75"},  {"3 * 0.5", "1.5"},
        {"3 ** 0", "1"},          {"3 ** 5", "243"},     {"2 ** 62", "4611686018427387904"},
        {"4 ** 0.5", "2.0"},      {"5 << 0", "5"},       {"-9 >> 1", "-5"},
        {"9 >> 0", "9"},          {"-1 >> 100", "-1"},   {"12 & 10", "8"},
        {"12 | 10", "14"},        {"12 ^ 10", "6"},      {"True & False", "False"},
        {"True | False", "True"}, {"True ^ 1", "0"},     {"-True", "-1"},
        {"-0.0", "-0.0"},         {"inf - inf", "nan"},  {"-inf", "-inf"},
    });
}

TEST(PythonOperators, CompareValuesOfEachType) {
    expectPythonResults({
        {"1 < 1", "False"},
        {"1 <= 1", "True"},
        {"2 <= 1", "False"},
        {"1 > 1", "False"},
        {"2 > 1.5", "True"},
        {"1 >= 1.0", "True"},
        {"1 >= 2", "False"},
        {"1 == 1.0", "True"},
        {"1 == '1'", "False"},
        {"1 != 2", "True"},
        {"2 ** 53 + 1 > 2 ** 53", "True"},
        {"2 ** 53 + 1 == 2 ** 53", "False"},
        {"'ab' < 'b'", "True"},
        {"'b' < 'b'", "False"},
        {"[1] < [1, 0]", "True"},
        {"[1, 0] < [1]", "False"},
        {"[1, 2] < [1, 2]", "False"},
        {"(1, 3) > (1, 2)", "True"},
        {"[1] == (1,)", "False"},
        {"[1, 2] == [2, 1]", "False"},
        {"set([1, 2]) == set([2, 1])", "True"},
        {"set([1, 2]) == set([1, 3])", "False"},
        {"dict(a=1, b=2) == dict(b=2, a=1)", "True"},
        {"dict(a=1) == dict(a=2)", "False"},
        {"dict(a=1) == dict(b=1)", "False"},
        {"dict(a=1) == dict(a=1, b=1)", "False"},
        {"None == None", "True"},
        {"0 is None", "False"},
        {"0 is not None", "True"},
        {"1 is True", "False"},
        {"'bc' in 'abc'", "True"},
        {"2 in [1, 2.0]", "True"},
        {"3 not in (1, 2)", "True"},
        {"'a' in dict(a=1)", "True"},
        {"1 in dict(a=1)", "False"},
    });
}

TEST(PythonOperators, JoinIndexAndSliceSequences) {
    expectPythonResults({
        {"'ab' + 'c'", "'abc'"},
        {"[1] + [2]", "[1, 2]"},
        {"'ab' * 2", "'abab'"},
        {"2 * [0, 1]", "[0, 1, 0, 1]"},
        {"'ab' * -1", "''"},
        {"[] * 5", "[]"},
        {"[1, 2, 3][0]", "1"},
        {"[1, 2, 3][2]", "3"},
        {"[1, 2, 3][-3]", "1"},
        {"'aéb'[1]", "'é'"},
        {"{1: 2}[1.0]", "2"},
        {"'abcde'[2:]", "'cde'"},
        {"'abcde'[:2]", "'ab'"},
        {"'abcde'[-2:]", "'de'"},
        {"'abcde'[-9:9]", "'abcde'"},
        {"'abcde'[3:1]", "''"},
        {"'abcde'[3:1:-1]", "'dc'"},
        {"'abcde'[9::-2]", "'eca'"},
        {"'abcde'[:-9:-1]", "'edcba'"},
        {"'abcde'[::100]", "'a'"},
        {"(1, 2, 3)[1:]", "(2, 3)"},
        {"''[::-1]", "''"},
    });
}

TEST(PythonSyntax, ComprehensionsAndLambdasBindTheirOwnNames) {
    expectPythonResults({
        {"[(a, b) for a in range(3) for b in range(a)]", "[(1, 0), (2, 0), (2, 1)]"},
        {"[a for a in range(9) if a % 2 if a > 3]", "[5, 7]"},
        {"[c for a, (b, c) in [(1, (2, 3))]]", "[3]"},
        {"[[a * b for b in (1, 2)] for a in (3, 4)]", "[[3, 6], [4, 8]]"},
        {"[pi for pi in [3]] + [pi > 3]", "[3, True]"},
        {"(lambda: 4)()", "4"},
        {"(lambda a, b: a - b)(5, 3)", "2"},
        {"(lambda a: lambda b: a * b)(2)(7)", "14"},
        {"dict(**dict(a=1), b=2)", "{'a': 1, 'b': 2}"},
        {"max(1, *[5, 2])", "5"},
        {"str(1 == 1)", "'True'"},
    });
}

TEST(PythonSyntax, MistakesAreNamed) {
    expectPythonErrors({
        {"1 2", "the expression has a syntax error at '2'"},
        {"[1 2]", "the expression has a syntax error at '2]'"},
        {"'a'[]", "the expression has a syntax error at ']'"},
        {"for", "the expression has a syntax error at 'for'"},
        {"1 not 2", "the expression has a syntax error at '2'"},
        {"1 if 2", "the expression ends too soon"},
        {"'open", "a string is never closed"},
        {"1e999", "'1e999' is not a valid number, or is too large"},
        {"[a for a, b in [(1, 2, 3)]]", "cannot unpack 3 values into 2 names"},
        {"false", "'false' is not defined; inside an expression, write True or False"},
    });
}

TEST(PythonOperators, MistakesAreNamed) {
    expectPythonErrors({
        {"1 // 0", "division by zero"},
        {"1.5 % 0.0", "division by zero"},
        {"9223372036854775807 + 1", "a whole number is past the limit of 64 bits"},
        {"-9223372036854775807 - 2", "a whole number is past the limit of 64 bits"},
        {"(-9223372036854775807 - 1) // -1", "a whole number is past the limit of 64 bits"},
        {"2 ** 62 * 2", "a whole number is past the limit of 64 bits"},
        {"2 << 62", "a whole number is past the limit of 64 bits"},
        {"10.0 ** 400", "a power has no finite real value"},
        {"1.5 & 1", "'&' does not apply to float and int"},
        {"[1] + (2,)", "'+' does not apply to list and tuple"},
        {"'a' - 'b'", "'-' does not apply to str and str"},
        {"None * 2", "'*' does not apply to NoneType and int"},
        {"1 < 'a'", "int and str cannot be compared with '<' or '>'"},
        {"-'a'", "'a' is of type str, where a number is needed"},
        {"[1, 2][2]", "the index 2 is outside a list of 2"},
        {"'ab'[-3]", "the index -3 is outside a str of 2"},
        {"[1][0.5]", "'0.5' is of type float, where a whole number is needed"},
        {"{}['k']", "there is no key 'k'"},
        {"[1][::0]", "a slice's step is zero"},
        {"1 in 2", "'2' is of type int, where a list is needed"},
        {"1 in 'a'", "'1' is of type int, where a string is needed"},
        {"(3)(1)", "'3' is of type int, where a function is needed"},
    });
}

TEST(PythonLimits, ApplyJustPastTheirBounds) {
    expectPythonResults({{"len([0] * 199999)", "199999"}, {"('ab' * 2097152) != ''", "True"}});
    expectPythonErrors({{"[0] * 200000", "a list is past the limit of 200000 items or 100 levels"},
                        {"'ab' * 2097152 + 'c'", "a string is longer than the limit of 4 MiB"}});
    const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    expectPythonResults({{nested(100), nested(100)}});
    expectPythonErrors({{nested(101), "a list is past the limit of 200000 items or 100 levels"}});
}

} // namespace
} // namespace rigsight
