#pragma once

#include <QIODevice>
#include <QStringDecoder>

#include <optional>
#include <string_view>

namespace lockscope::trace {

/// Reads lines without a copy of each, from UTF-8 or whichever Unicode encoding a byte order mark names.
class LineReader {
public:
    /// Longer ones are cut to this. They are values, not lock operations.
    static constexpr size_t longestLine = 4 << 20;

    explicit LineReader(QIODevice& device)
        : m_device(device)
    {
    }

    /// Without its line ending. It lasts until the next call.
    [[nodiscard]] std::optional<std::string_view> next();
    /// Of the line that was last returned.
    [[nodiscard]] qint64 number() const { return m_number; }
    [[nodiscard]] bool wasTooLong() const { return m_wasTooLong; }
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

private:
    [[nodiscard]] bool readMore();

    QIODevice& m_device;
    std::optional<QStringDecoder> m_decoder;
    std::string m_text;
    size_t m_position = 0;
    qint64 m_number = 0;
    bool m_hasBegun = false;
    bool m_wasTooLong = false;
    bool m_hasFailed = false;
    QByteArray m_chunk;
};

} // namespace lockscope::trace
