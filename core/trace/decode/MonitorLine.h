#pragma once

#include "lockscope/base/Time.h"

#include <QByteArray>

#include <optional>
#include <string_view>
#include <vector>

namespace lockscope::trace {

/// A word as MONITOR spells it, with C escapes. Equal bytes are spelled alike, so words are compared as they are.
using Word = std::string_view;

[[nodiscard]] QByteArray bytesOf(Word word);
/// The reverse of bytesOf().
[[nodiscard]] std::string wordOf(QByteArrayView bytes);
[[nodiscard]] std::optional<qint64> numberOf(Word word);

/// A command's name in any letter case, as a number to switch on.
[[nodiscard]] constexpr quint64 verbOf(Word word)
{
    quint64 verb = 0;
    for (const char letter : word)
        verb = verb * 131 + static_cast<quint8>(letter | 0x20);
    return verb;
}

/// `SECONDS.MICROS [DB SOURCE] "WORD" "WORD"…`. It points into the text that it was parsed from.
struct MonitorLine {
    /// Since 1970, by the server's clock.
    Duration at{};
    int database = 0;
    /// A connection's address, or `lua`.
    std::string_view source;
    /// At least one. Each is followed by the next, with only quotes and a space between.
    std::vector<Word> words;

    /// False if the text is not such a line. One object serves many lines, so that none allocates.
    [[nodiscard]] bool parse(std::string_view text);
    [[nodiscard]] bool isInScript() const { return source == "lua"; }
};

/// `10.0.3.7` of `10.0.3.7:51234`, `::1` of `[::1]:51234`, and `localhost` of a Unix socket.
[[nodiscard]] std::string_view hostOf(std::string_view connection);

} // namespace lockscope::trace
