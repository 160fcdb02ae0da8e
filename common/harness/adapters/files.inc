// Follows a source that defines `multiply_file`. See worker/adapter.hpp.
extern "C" void clinic_multiply_file(const char* type, const char* input, const char* output) {
    if (type[0] == 'f') multiply_file<float>(input, output);
    if (type[0] == 'd') multiply_file<double>(input, output);
    if (type[0] == 'i') multiply_file<int>(input, output);
}
