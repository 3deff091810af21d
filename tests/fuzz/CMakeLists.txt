add_library(fuzz_properties STATIC properties.cpp parsers.cpp)
target_link_libraries(fuzz_properties PUBLIC rigsight_live)

# Without libFuzzer the entry point is only compiled, which keeps it linted.
add_library(fuzz_entry OBJECT parser_fuzz.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_properties)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(parser_fuzz)
    target_link_libraries(parser_fuzz PRIVATE fuzz_entry)
    target_link_options(parser_fuzz PRIVATE -fsanitize=fuzzer)
endif()
