#include "lockscope/trace/decode/LineReader.h"

namespace lockscope::trace {

std::optional<std::string_view> LineReader::next()
{
    m_wasTooLong = false;
    auto end = m_text.find('\n', m_position);
    while (end == std::string::npos) {
        m_text.erase(0, std::exchange(m_position, 0));
        m_wasTooLong = m_wasTooLong || m_text.size() > longestLine;
        m_text.resize(std::min(m_text.size(), longestLine));
        const auto searched = m_text.size();
        if (readMore())
            end = m_text.find('\n', searched);
        else if (m_text.empty())
            return std::nullopt;
        else
            end = m_text.append("\n").size() - 1;
    }
    auto line = std::string_view(m_text).substr(m_position, end - m_position);
    m_position = end + 1;
    ++m_number;
    while (line.ends_with('\r') || line.ends_with(' ') || line.ends_with('\t'))
        line.remove_suffix(1);
    return line;
}

bool LineReader::readMore()
{
    constexpr qsizetype chunkSize = 256 << 10;
    m_chunk.resize(chunkSize);
    const auto size = m_device.read(m_chunk.data(), chunkSize);
    m_hasFailed = m_hasFailed || size < 0;
    if (size <= 0)
        return false;
    auto bytes = QByteArrayView(m_chunk).first(size);
    if (!std::exchange(m_hasBegun, true)) {
        if (const auto encoding = QStringConverter::encodingForData(bytes))
            m_decoder.emplace(*encoding);
    }
    if (m_decoder)
        m_text += QString((*m_decoder)(bytes)).toStdString();
    else
        m_text.append(bytes.data(), size);
    return true;
}

} // namespace lockscope::trace
