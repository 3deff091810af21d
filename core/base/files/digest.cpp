#include "core/base/files/digest.h"

#include "core/base/files/file_streams.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <openssl/evp.h>

#include <array>
#include <span>

namespace rigsight {
namespace {

using DigestBytes = std::array<unsigned char, EVP_MAX_MD_SIZE>;

std::string hexadecimalOf(const DigestBytes& bytes, unsigned count) {
    return fmt::format("{:02x}", fmt::join(std::span(bytes).first(count), ""));
}

} // namespace

Digest::Digest() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    EVP_DigestInit_ex(static_cast<EVP_MD_CTX*>(context_.get()), EVP_sha256(), nullptr);
}

Digest& Digest::add(std::string_view bytes) {
    EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), bytes.size());
    return *this;
}

Digest& Digest::addFile(const fs::path& file) {
    constexpr uint64_t piece = 1U << 20U;
    const FileReader reader(file);
    for (uint64_t at = 0; at < reader.size(); at += piece)
        add(reader.read(at, piece));
    return *this;
}

std::string Digest::text() {
    DigestBytes bytes{};
    unsigned count = 0;
    EVP_DigestFinal_ex(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), &count);
    return hexadecimalOf(bytes, count);
}

std::string md5Of(std::string_view bytes) {
    DigestBytes sum{};
    unsigned count = 0;
    EVP_Digest(bytes.data(), bytes.size(), sum.data(), &count, EVP_md5(), nullptr);
    return hexadecimalOf(sum, count);
}

std::string base64Of(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, ' ');
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<int>(bytes.size())));
    return text;
}

std::string fromBase64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    const int size =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    bytes.resize(std::max(size, 0));
    return bytes;
}

uint32_t crc32Of(std::string_view bytes, uint32_t before) {
    return bytes.empty() ? before : libdeflate_crc32(before, bytes.data(), bytes.size());
}

} // namespace rigsight
