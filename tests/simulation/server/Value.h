#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lockscope::simulation {

/// A command's name and its arguments.
using Words = std::vector<std::string>;

/// A reply in RESP2.
struct Value {
    enum class Type { Nil, Integer, Bulk, Status, Error, Array };

    Type type = Type::Nil;
    int64_t number = 0;
    std::string text;
    std::vector<Value> elements;

    static Value integer(auto value) { return {.type = Type::Integer, .number = static_cast<int64_t>(value)}; }
    static Value bulk(std::string bytes) { return {.type = Type::Bulk, .text = std::move(bytes)}; }
    static Value status(std::string line) { return {.type = Type::Status, .text = std::move(line)}; }
    static Value error(std::string line) { return {.type = Type::Error, .text = std::move(line)}; }
    static Value array(std::vector<Value> values) { return {.type = Type::Array, .elements = std::move(values)}; }
    static Value bulks(const Words& words);
    static Value ok() { return status("OK"); }
    static Value unknownCommand(const Words& command);

    [[nodiscard]] bool isError() const { return type == Type::Error; }
    void appendWireFormat(std::string& buffer) const;
    [[nodiscard]] std::string describe() const;
};

/// Takes the first command off the bytes, if all of it is there.
[[nodiscard]] std::optional<Words> takeCommand(std::string_view& bytes);

[[nodiscard]] std::optional<int64_t> toInteger(std::string_view text);
[[nodiscard]] std::string toUpper(std::string text);
/// As Redis spells a score, or a Lua number that is passed to a command.
[[nodiscard]] std::string spellNumber(double number);

} // namespace lockscope::simulation
