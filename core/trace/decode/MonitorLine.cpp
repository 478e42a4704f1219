#include "lockscope/trace/decode/MonitorLine.h"

#include <charconv>

namespace lockscope::trace {

namespace {

constexpr std::string_view escapeLetters = "nrtab\"\\";
constexpr std::string_view escapedBytes = "\n\r\t\a\b\"\\";

/// Takes digits, and the text that must follow them, off the front.
bool takeNumber(std::string_view& text, quint32& number, std::string_view after)
{
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    text.remove_prefix(end - text.begin());
    if (error != std::errc() || !text.starts_with(after))
        return false;
    text.remove_prefix(after.size());
    return true;
}

/// Of the word whose opening quote is just before `from`.
size_t closingQuote(std::string_view text, size_t from)
{
    for (auto quote = text.find('"', from); quote != std::string_view::npos; quote = text.find('"', quote + 1)) {
        size_t backslashes = 0;
        while (text[quote - backslashes - 1] == '\\')
            ++backslashes;
        if (backslashes % 2 == 0)
            return quote;
    }
    return std::string_view::npos;
}

} // namespace

QByteArray bytesOf(Word word)
{
    QByteArray bytes;
    for (auto escape = word.find('\\'); escape < word.size() - 1 && !word.empty(); escape = word.find('\\')) {
        bytes.append(QByteArrayView(word.substr(0, escape)));
        const char letter = word[escape + 1];
        word.remove_prefix(escape + 2);
        if (letter == 'x') {
            const auto digits = word.substr(0, 2);
            bytes += QByteArray::fromHex(QByteArrayView(digits).toByteArray());
            word.remove_prefix(digits.size());
        } else {
            const auto known = escapeLetters.find(letter);
            bytes += known == std::string_view::npos ? letter : escapedBytes[known];
        }
    }
    return bytes.append(QByteArrayView(word));
}

std::string wordOf(QByteArrayView bytes)
{
    std::string word;
    for (const char byte : bytes) {
        if (const auto known = escapedBytes.find(byte); known != std::string_view::npos)
            word += {'\\', escapeLetters[known]};
        else if (byte >= ' ' && byte <= '~')
            word += byte;
        else
            word += "\\x" + QByteArray(1, byte).toHex().toStdString();
    }
    return word;
}

std::optional<qint64> numberOf(Word word)
{
    qint64 number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

bool MonitorLine::parse(std::string_view text)
{
    constexpr quint32 mostDatabases = 1'000'000;
    constexpr size_t fractionAndBracket = 8;
    quint32 seconds = 0;
    quint32 microseconds = 0;
    quint32 number = 0;
    if (!takeNumber(text, seconds, "."))
        return false;
    const auto before = text.size();
    if (!takeNumber(text, microseconds, " [") || before - text.size() != fractionAndBracket
        || !takeNumber(text, number, " ") || number > mostDatabases)
        return false;
    at = std::chrono::seconds(seconds) + std::chrono::microseconds(microseconds);
    database = static_cast<int>(number);

    auto quote = text.find('"');
    if (quote == std::string_view::npos || quote < 3 || text.substr(quote - 2, 2) != "] ")
        return false;
    source = text.substr(0, quote - 2);
    words.clear();
    while (true) {
        const auto end = closingQuote(text, quote + 1);
        if (end == std::string_view::npos)
            return false;
        words.emplace_back(text.begin() + quote + 1, text.begin() + end);
        quote = end + 2;
        if (quote >= text.size())
            return end + 1 == text.size();
        if (text[end + 1] != ' ' || text[quote] != '"')
            return false;
    }
}

std::string_view hostOf(std::string_view connection)
{
    if (connection.starts_with("unix:") || connection.starts_with('/'))
        return "localhost";
    const auto host = connection.substr(0, connection.rfind(':'));
    return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

} // namespace lockscope::trace
