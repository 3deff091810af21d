// The built-in functions, methods and string formats of xacro's Python expressions.
// Each expected result is what CPython 3.11 gives.
#include "tests/xacro/python_cases.h"
#include <numbers>

namespace rigsight {
namespace {

TEST(PythonMath, FunctionsHaveTheirValues) {
    expectPythonNumbers({
        {"sin(0.5)", 0.479425538604203},
        {"cos(0.5)", 0.8775825618903728},
        {"tan(0.5)", 0.5463024898437905},
        {"asin(0.5)", 0.5235987755982989},
        {"acos(0.5)", 1.0471975511965979},
        {"atan(0.5)", 0.4636476090008061},
        {"sinh(0.5)", 0.5210953054937474},
        {"cosh(0.5)", 1.1276259652063807},
        {"tanh(0.5)", 0.46211715726000974},
        {"asinh(0.5)", 0.48121182505960347},
        {"acosh(1.5)", 0.9624236501192069},
        {"atanh(0.5)", 0.5493061443340548},
        {"sqrt(2)", std::numbers::sqrt2},
        {"cbrt(2)", 1.2599210498948734},
        {"exp(2)", 7.38905609893065},
        {"exp2(1.5)", 2.8284271247461903},
        {"expm1(0.5)", 0.6487212707001282},
        {"log(5)", 1.6094379124341003},
        {"log2(5)", 2.321928094887362},
        {"log10(5)", 0.6989700043360189},
        {"log1p(5)", 1.791759469228055},
        {"fabs(-2)", 2.0},
        {"erf(0.5)", 0.5204998778130465},
        {"erfc(0.5)", 0.4795001221869535},
        {"gamma(4.5)", 11.631728396567446},
        {"radians(30)", 0.5235987755982988},
        {"degrees(2)", 114.59155902616465},
        {"atan2(1, -2)", 2.677945044588987},
        {"pow(2, 0.3)", 1.2311444133449163},
        {"fmod(-7, 4)", -3.0},
        {"remainder(7, 4)", -1.0},
        {"copysign(3, -1)", -3.0},
        {"hypot(2, 3, 6)", 7.0},
        {"dist((1, 2), (4, 6))", 5.0},
        {"tau", 6.283185307179586},
        {"e", std::numbers::e},
    });
}

TEST(PythonMath, RoundsCountsAndClassifies) {
    expectPythonResults({
        {"ceil(1.2)", "2"},
        {"ceil(-1.8)", "-1"},
        {"trunc(-1.8)", "-1"},
        {"floor(7)", "7"},
        {"gcd(12, -18)", "6"},
        {"gcd()", "0"},
        {"factorial(0)", "1"},
        {"factorial(20)", "2432902008176640000"},
        {"prod([2, 3, 4])", "24"},
        {"fsum([1, 2])", "3.0"},
        {"exp(inf)", "inf"},
        {"isnan(nan)", "True"},
        {"isnan(inf)", "False"},
        {"isinf(-inf)", "True"},
        {"isinf(1)", "False"},
        {"isfinite(1)", "True"},
        {"isfinite(nan)", "False"},
        {"isclose(1, 1 + 5e-10)", "True"},
        {"isclose(1, 1 + 2e-9)", "False"},
        {"isclose(100, 111, rel_tol=0.1)", "True"},
        {"isclose(100, 112, rel_tol=0.1)", "False"},
        {"isclose(0, 0.5, abs_tol=0.5)", "True"},
    });
}

TEST(PythonBuiltins, ConvertBetweenTypes) {
    expectPythonResults({
        {"int(' +7 ')", "7"},
        {"int('ff', 16)", "255"},
        {"int('-101', base=2)", "-5"},
        {"int(True)", "1"},
        {"float(3)", "3.0"},
        {"float('-1e3')", "-1000.0"},
        {"float('inf')", "inf"},
        {"str()", "''"},
        {"str(None)", "'None'"},
        {"str([1.0, 'a'])", R"~("[1.0, 'a']")~"},
        {"repr('a')", R"~("'a'")~"},
        {"[bool(v) for v in (0, 0.1, '', '0', [], [0], {}, dict(a=0), None, len)]",
         "[False, True, False, True, False, True, False, True, False, True]"},
        {"list()", "[]"},
        {"list('ab')", "['a', 'b']"},
        {"list(dict(a=1, b=2))", "['a', 'b']"},
        {"tuple([1, 2])", "(1, 2)"},
        {"set()", "set()"},
        {"set([1, 1.0, 2])", "{1, 2}"},
        {"len(frozenset('aab'))", "2"},
        {"dict([(1, 2)], a=3)", "{1: 2, 'a': 3}"},
        {"dict(dict(a=1), a=2)", "{'a': 2}"},
        {"ord('A')", "65"},
        {"round(3.5)", "4"},
        {"round(-0.5)", "0"},
        {"round(1.26, 1)", "1.3"},
        {"round(1.5, 0)", "2.0"},
        {"round(7, 1)", "7"},
        {"round(1351.0, -2)", "1400.0"},
        {"type(1) == int", "True"},
        {"type(1.0) == int", "False"},
        {"type(None) == type(None)", "True"},
        {"isinstance('a', (int, str))", "True"},
        {"isinstance(1, float)", "False"},
        {"isinstance([], list)", "True"},
    });
}

TEST(PythonBuiltins, WorkOnSequences) {
    expectPythonResults({
        {"abs(-3)", "3"},
        {"abs(2.5)", "2.5"},
        {"abs(-0.0)", "0.0"},
        {"min(3, 1, 2)", "1"},
        {"min([3, 1])", "1"},
        {"max('a', 'ccc', 'dd', key=len)", "'ccc'"},
        {"max(1, 1.0)", "1"},
        {"sum([])", "0"},
        {"sum([1, 2], 10)", "13"},
        {"sum([[1], [2]], start=[])", "[1, 2]"},
        {"all([])", "True"},
        {"all([1, 0])", "False"},
        {"any([0, 2])", "True"},
        {"any([])", "False"},
        {"len(dict(a=1))", "1"},
        {"len((1, 2))", "2"},
        {"sorted([3, 1, 2])", "[1, 2, 3]"},
        {"sorted('bca', reverse=False)", "['a', 'b', 'c']"},
        {"list(range(3))", "[0, 1, 2]"},
        {"list(range(2, 5))", "[2, 3, 4]"},
        {"list(range(0, 6, 3))", "[0, 3]"},
        {"list(range(3, 0, -2))", "[3, 1]"},
        {"list(range(3, 3))", "[]"},
        {"list(reversed((1, 2, 3)))", "[3, 2, 1]"},
        {"list(enumerate('ab'))", "[(0, 'a'), (1, 'b')]"},
        {"list(zip('abc', [1, 2]))", "[('a', 1), ('b', 2)]"},
        {"list(zip())", "[]"},
        {"list(map(lambda a, b: a - b, [5, 7], [1, 2]))", "[4, 5]"},
        {"list(filter(None, [0, 1, '', 'a']))", "[1, 'a']"},
    });
}

TEST(PythonMethods, SplitAndTrimStrings) {
    expectPythonResults({
        {"'a, b,'.split(',')", "['a', ' b', '']"},
        {"' a b  c '.split(None, 1)", "['a', 'b  c ']"},
        {"'a::b::c'.split(sep='::', maxsplit=1)", "['a', 'b::c']"},
        {"''.split()", "[]"},
        {"''.split(',')", "['']"},
        {"'ab/cd/ef'.rsplit('/', 1)", "['ab/cd', 'ef']"},
        {"'a b c'.rsplit()", "['a', 'b', 'c']"},
        {"'a<>b'.rsplit('<>')", "['a', 'b']"},
        {"'a=b=c'.partition('=')", "('a', '=', 'b=c')"},
        {"'a=b=c'.rpartition('=')", "('a=b', '=', 'c')"},
        {"'abc'.partition('=')", "('abc', '', '')"},
        {"'abc'.rpartition('=')", "('', '', 'abc')"},
        {"' a '.strip()", "'a'"},
        {"' a '.lstrip()", "'a '"},
        {"' a '.rstrip()", "' a'"},
        {"'/_a_b/'.strip('_/')", "'a_b'"},
        {"'  '.strip()", "''"},
        {"'left_arm'.removeprefix('left_')", "'arm'"},
        {"'left_arm'.removeprefix('arm')", "'left_arm'"},
        {"'a.dae'.removesuffix('.dae')", "'a'"},
        {"'a.dae'.removesuffix('a.')", "'a.dae'"},
    });
}

TEST(PythonMethods, SearchAndChangeStrings) {
    expectPythonResults({
        {"'abab'.find('b')", "1"},
        {"'abab'.rfind('b')", "3"},
        {"'abab'.find('c')", "-1"},
        {"'abab'.count('ab')", "2"},
        {"'a.b'.endswith('.b')", "True"},
        {"'a.b'.endswith(('a', '.'))", "False"},
        {"'a.b'.startswith('b')", "False"},
        {"'a b c'.replace(' ', '')", "'abc'"},
        {"', '.join([])", "''"},
        {"'-'.join('abc')", "'a-b-c'"},
        {"'AZaz'.lower()", "'azaz'"},
        {"'AZaz{'.upper()", "'AZAZ{'"},
        {"'fRONT left'.capitalize()", "'Front left'"},
        {"'fRONT left_2d'.title()", "'Front Left_2D'"},
        {"'a'.ljust(3)", "'a  '"},
        {"'a'.rjust(3, '.')", "'..a'"},
        {"'abc'.ljust(2)", "'abc'"},
        {"'-7'.zfill(4)", "'-007'"},
        {"[s.isdigit() for s in ('09', '', '1.5')]", "[True, False, False]"},
        {"[s.isalpha() for s in ('aZ', 'a1')]", "[True, False]"},
        {"[s.isspace() for s in (' ', ' a')]", "[True, False]"},
        {"'12'.isnumeric()", "True"},
    });
}

TEST(PythonMethods, FindSearchesOnlyBetweenItsBounds) {
    expectPythonResults({
        {"'a_b_c'.find('_', 2)", "3"},
        {"'a_b_c'.find('_', 4)", "-1"},
        {"'a_b_c'.find('_', -2)", "3"},
        {"'a_b_c'.find('c', 0, 4)", "-1"},
        {"'a_b_c'.rfind('_', 0, 3)", "1"},
        {"'a_b_c'.rfind('_', None, -1)", "3"},
    });
}

TEST(PythonMethods, ReadListsAndDicts) {
    expectPythonResults({
        {"[1, 2, 1.0].count(1)", "2"},
        {"('a', 'b', 'b').index('b')", "1"},
        {"list(dict(b=1, a=2).keys())", "['b', 'a']"},
        {"list(dict(b=1, a=2).values())", "[1, 2]"},
        {"list(dict(b=1, a=2).items())", "[('b', 1), ('a', 2)]"},
        {"dict(a=1).get('a', 5)", "1"},
        {"dict(a=1).get('b')", "None"},
    });
}

TEST(PythonFormats, FollowPercentAndBraceRules) {
    expectPythonResults({
        {"'%r' % 'a'", R"~("'a'")~"},
        {"'%-4s|%3i' % ('a', 7)", "'a   |  7'"},
        {"'%x %X %o' % (255, 255, 8)", "'ff FF 10'"},
        {"'%+.2e' % 1234.5", "'+1.23e+03'"},
        {"'%g' % 0.5", "'0.5'"},
        {"'%s' % [1, 2]", "'[1, 2]'"},
        {"'%(a)d-%(b)s' % dict(a=1, b='x')", "'1-x'"},
        {"'{1}{0}{1}'.format('a', 'b')", "'bab'"},
        {"'{}-{}'.format(1.0, None)", "'1.0-None'"},
        {"'{{{}}}'.format(1)", "'{1}'"},
        {"'{:03d}'.format(7)", "'007'"},
        {"'{:x}'.format(255)", "'ff'"},
        {"'{:>4}'.format('a')", "'   a'"},
        {"'{:.1f}'.format(0.26)", "'0.3'"},
        {"'{:.1e}'.format(1200)", "'1.2e+03'"},
    });
}

TEST(PythonBuiltins, MistakesAreNamed) {
    expectPythonErrors({
        {"log(0)", "0 is outside the function's domain"},
        {"factorial(-1)", "a negative number has no factorial"},
        {"factorial(21)", "a whole number is past the limit of 64 bits"},
        {"dist([1], [1, 2])", "the two points differ in length"},
        {"atan2(1)", "a call has 1 argument but needs more"},
        {"int('1.5')", "'1.5' is not a whole number"},
        {"int('--1')", "'--1' is not a whole number"},
        {"int('1_')", "'1_' is not a whole number"},
        {"int(1e19)", "1e+19 is past the limit of 64 bits for a whole number"},
        {"float('_1')", "'_1' is not a number"},
        {"min([])", "min() and max() need at least one value"},
        {"range(0, 3, 0)", "a range's step is zero"},
        {"ord('ab')", "ord() takes one ASCII character"},
        {"math.len", "a module has no member 'len'"},
        {"python.sin", "a module has no member 'sin'"},
        {"[].append(1)", "a list has no member 'append'"},
        {"[1].index(2)", "'2' is not in the list"},
        {"'a'.split('')", "the separator is empty"},
        {"'a'.ljust(3, 'xy')", "the fill must be one character"},
        {"'{'.format()", "a '{' in a format is never closed"},
        {"'{x}'.format(1)", "a call has 1 argument but needs more"},
        {"'{:1000}'.format(1)", "the format '1000' is too wide, or takes its width from an argument"},
        {"'%y' % 1", "'%y' is not a format"},
        {"'5%' % ()", "a format ends in the middle of a '%'"},
        {"'%d' % (1, 2)", "a format has more values than places for them"},
    });
}

} // namespace
} // namespace rigsight
