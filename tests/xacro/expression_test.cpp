#include "core/xacro/python/eval.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace rigsight {
namespace {

std::string resultOf(const std::string& expression) {
    const py::Budget budget;
    try {
        return py::evaluate(expression, [](const std::string&) { return std::nullopt; }).repr();
    } catch (const py::Error& error) {
        return std::string("error: ") + error.what();
    }
}

TEST(Expressions, GiveWhatPythonGives) {
    // Each right side is CPython 3.11's repr of the left.
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1/2", "0.5"},
        {"4/2", "2.0"},
        {"-7//2", "-4"},
        {"-7%3", "2"},
        {"7.5%-2", "-0.5"},
        {"-2**2", "-4"},
        {"2**-1", "0.5"},
        {"2**3**2", "512"},
        {"1e-5", "1e-05"},
        {"1e16", "1e+16"},
        {"1e15", "1000000000000000.0"},
        {"0.1+0.2", "0.30000000000000004"},
        {"0x1F|1<<6&~0", "95"},
        {"1<2<2", "False"},
        {"1<=1!=2", "True"},
        {"0 or 'a' and 'b'", "'b'"},
        {"not []", "True"},
        {"'a' not in 'abc'", "False"},
        {"None is None", "True"},
        {"1 if 0 else 2 if 0 else 3", "3"},
        {"True+True", "2"},
        {"round(2.5)", "2"},
        {"round(2.675,2)", "2.67"},
        {"round(1250,-2)", "1200"},
        {"int('-12')+int(-1.9)", "-13"},
        {"float('1_0')", "10.0"},
        {"radians(180)==pi", "True"},
        {"atan2(1,1)*4", "3.141592653589793"},
        {"math.floor(-0.5)", "-1"},
        {"log(8,2)", "3.0"},
        {"' a  b '.split()", "['a', 'b']"},
        {"'a,b,,c'.split(',',2)", "['a', 'b', ',c']"},
        {"'-'.join(['a','b']).upper()", "'A-B'"},
        {"'abcabc'.replace('b','XX',1)", "'aXXcabc'"},
        {"'x_y'.startswith(('q','x'))", "True"},
        {"'7'.zfill(3)", "'007'"},
        {"\"it's\" 'x'", "\"it'sx\""},
        {"'%s %05.1f %d%%'%('a',2.25,3.9)", "'a 002.2 3%'"},
        {"'%(k)s'%dict(k=1)", "'1'"},
        {"'{} {n:.2f}'.format(1,n=2)", "'1 2.00'"},
        {"'abcdef'[1:-1:2]", "'bd'"},
        {"[1,2,3][::-1]", "[3, 2, 1]"},
        {"(1,)*2+(3,)", "(1, 1, 3)"},
        {"(1,)", "(1,)"},
        {"[[x for x in range(2)]]", "[[0, 1]]"},
        {"[a*b for a,b in zip([1,2],[3,4]) if a>1]", "[8]"},
        {"sum(x*x for x in range(4))", "14"},
        {"dict(a=1,b=[2]).get('c',5)", "5"},
        {"{'a':1,'a':2}", "{'a': 2}"},
        {"list(map(float,'1 2'.split()))", "[1.0, 2.0]"},
        {"sorted(['bb','a','cc'],key=len,reverse=True)", "['bb', 'cc', 'a']"},
        {"list(filter(lambda v:v%2,range(5,0,-1)))", "[5, 3, 1]"},
        {"max([1,2.5],[1,3])", "[1, 3]"},
        {"list(enumerate('ab',1))", "[(1, 'a'), (2, 'b')]"},
        {"isinstance(True,int)", "True"},
        {"len('é')", "1"},
        {"divmod(-7,2)", "(-4, 1)"},
    };
    for (const auto& [expression, expected] : cases)
        EXPECT_EQ(resultOf(expression), expected) << expression;
}

TEST(Expressions, FaultsAndRunawaysAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1 / 0", "division by zero"},
        {"1 +", "ends too soon"},
        {"'a' + 1", "does not apply to str and int"},
        {"true", "write True or False"},
        {"__import__('os')", "two underscores"},
        {"''.__class__", "two underscores"},
        {"open('f')", "'open' is not defined"},
        {"[1][3]", "outside a list"},
        {"sqrt(-1)", "domain"},
        {"9 ** 9 ** 9", "64 bits"},
        {"'x' * 10 ** 12", "limit"},
        {"range(10 ** 15)", "limit"},
        {"[0 for a in range(9999) for b in range(9999) if False]", "limit"},
        {"(lambda f: f(f))(lambda f: f(f))", "limit"},
        {std::string(100000, '('), "limit"},
        {"'%999999999d' % 1", "too wide"},
    };
    for (const auto& [expression, cause] : cases)
        EXPECT_THAT(resultOf(expression),
                    testing::AllOf(testing::StartsWith("error"), testing::HasSubstr(cause)));
}

TEST(Expressions, DivisionObeysPythonsIdentitiesAndFloatsReadBack) {
    std::mt19937 random(11);
    std::uniform_int_distribution<int> any(-1000, 1000);
    for (int i = 0; i < 500; ++i) {
        const int a = any(random);
        const int b = any(random) | 1;
        EXPECT_EQ(resultOf(fmt::format("{0} // {1}", a, b)),
                  std::to_string(static_cast<int>(std::floor(static_cast<double>(a) / b))));
        EXPECT_EQ(resultOf(fmt::format("{0} // {1} * {1} + {0} % {1}", a, b)), std::to_string(a));
        EXPECT_EQ(resultOf(fmt::format("float(str({0} / {1} * 1e{2})) == {0} / {1} * 1e{2}", a, b, a / 10)),
                  "True");
    }
}

} // namespace
} // namespace rigsight
