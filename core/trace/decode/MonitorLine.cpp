#include "lockscope/trace/decode/MonitorLine.h"

#include <QtEndian>

#include <bit>
#include <charconv>

namespace lockscope::trace {

namespace {

constexpr std::string_view escapeLetters = "nrtab\"\\";
constexpr std::string_view escapedBytes = "\n\r\t\a\b\"\\";

/// Takes up to `most` digits off the front, and the character that must follow them. Negative if they are not there.
inline qint64 takeNumber(std::string_view& text, size_t most, char after)
{
    qint64 number = 0;
    size_t digits = 0;
    for (most = std::min(most, text.size()); digits < most && text[digits] >= '0' && text[digits] <= '9'; ++digits)
        number = number * 10 + (text[digits] - '0');
    if (digits == 0 || digits == text.size() || text[digits] != after)
        return -1;
    text.remove_prefix(digits + 1);
    return number;
}

/// Most words are a few bytes long, for which a call of memchr() costs more than the search.
inline size_t nextQuote(std::string_view text, size_t from)
{
    constexpr quint64 ones = 0x0101'0101'0101'0101;
    for (const auto end = std::min(from + 48, text.size()); from + sizeof(quint64) <= end; from += sizeof(quint64)) {
        const auto zeroAtQuotes = qFromLittleEndian<quint64>(text.data() + from) ^ (ones * '"');
        if (const auto found = (zeroAtQuotes - ones) & ~zeroAtQuotes & (ones << 7))
            return from + std::countr_zero(found) / 8;
    }
    return text.find('"', from);
}

/// Of the word whose opening quote is just before `from`.
size_t closingQuote(std::string_view text, size_t from)
{
    for (auto quote = nextQuote(text, from); quote != std::string_view::npos; quote = nextQuote(text, quote + 1)) {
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
    constexpr size_t microsecondDigits = 6;
    const auto seconds = takeNumber(text, 10, '.');
    const auto before = text.size();
    const auto microseconds = takeNumber(text, microsecondDigits, ' ');
    if (!std::in_range<quint32>(seconds) || before - text.size() != microsecondDigits + 1 || !text.starts_with('['))
        return false;
    text.remove_prefix(1);
    at = std::chrono::seconds(seconds) + std::chrono::microseconds(microseconds);
    database = static_cast<int>(takeNumber(text, 6, ' '));

    auto quote = nextQuote(text, 0);
    if (database < 0 || quote == std::string_view::npos || quote < 3 || text[quote - 2] != ']'
        || text[quote - 1] != ' ')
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
