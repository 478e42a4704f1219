#include "simulation/server/Value.h"

#include <array>
#include <charconv>

namespace lockscope::simulation {

namespace {

/// Takes a line such as `*3` or `$5` off the bytes.
std::optional<size_t> takeLength(std::string_view& bytes)
{
    const auto end = bytes.find("\r\n");
    if (end == std::string_view::npos)
        return std::nullopt;
    const auto length = toInteger(bytes.substr(1, end - 1)).value();
    bytes.remove_prefix(end + 2);
    return length;
}

} // namespace

Value Value::bulks(const Words& words)
{
    auto list = array({});
    for (const auto& word : words)
        list.elements.push_back(bulk(word));
    return list;
}

Value Value::unknownCommand(const Words& command)
{
    return error("ERR unknown command '" + command.front() + "'");
}

void Value::appendWireFormat(std::string& buffer) const
{
    const auto line = [&](std::string_view mark, std::string_view rest) {
        buffer.append(mark).append(rest).append("\r\n");
    };
    switch (type) {
    case Type::Nil:
        return line("$", "-1");
    case Type::Integer:
        return line(":", std::to_string(number));
    case Type::Bulk:
        line("$", std::to_string(text.size()));
        return line("", text);
    case Type::Status:
        return line("+", text);
    case Type::Error:
        return line("-", text);
    case Type::Array:
        line("*", std::to_string(elements.size()));
        for (const auto& element : elements)
            element.appendWireFormat(buffer);
    }
}

std::string Value::describe() const
{
    if (type == Type::Nil)
        return "nil";
    if (type == Type::Integer)
        return std::to_string(number);
    if (type != Type::Array)
        return isError() ? '-' + text : '"' + text + '"';
    std::string list;
    for (const auto& element : elements)
        list.append(list.empty() ? "" : " ").append(element.describe());
    return '[' + list + ']';
}

std::optional<Words> takeCommand(std::string_view& bytes)
{
    auto rest = bytes;
    const auto count = takeLength(rest);
    if (!count)
        return std::nullopt;
    Words words;
    words.reserve(*count);
    while (words.size() < *count) {
        const auto length = takeLength(rest);
        if (!length || rest.size() < *length + 2)
            return std::nullopt;
        words.emplace_back(rest.substr(0, *length));
        rest.remove_prefix(*length + 2);
    }
    bytes = rest;
    return words;
}

std::optional<int64_t> toInteger(std::string_view text)
{
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::string toUpper(std::string text)
{
    for (auto& letter : text) {
        if (letter >= 'a' && letter <= 'z')
            letter = static_cast<char>(letter - 'a' + 'A');
    }
    return text;
}

std::string spellNumber(double number)
{
    std::array<char, 32> digits{};
    return {digits.begin(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 17).ptr};
}

} // namespace lockscope::simulation
