add_library(fuzz_properties STATIC properties.cpp)
target_link_libraries(fuzz_properties PUBLIC rigsight_xacro)

# Without libFuzzer the entry points are only compiled, which keeps them linted.
foreach(name splice expression)
    add_library(${name}_entry OBJECT ${name}_fuzz.cpp)
    target_link_libraries(${name}_entry PUBLIC fuzz_properties)
    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(${name}_fuzz)
        target_link_libraries(${name}_fuzz PRIVATE ${name}_entry)
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()
