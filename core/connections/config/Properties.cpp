#include "lockscope/connections/config/Settings.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

QString withoutIndent(const QString& line)
{
    const auto* start = std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); });
    return line.sliced(start - line.begin());
}

bool isContinued(const QString& line)
{
    const auto last = std::ranges::find_if(line.rbegin(), line.rend(), [](QChar c) { return c != u'\\'; });
    return (last - line.rbegin()) % 2 == 1;
}

QString withoutEscapes(QStringView text)
{
    QString plain;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i] != u'\\' || i + 1 == text.size()) {
            plain += text[i];
            continue;
        }
        ++i;
        if (text[i] == u'u' && i + 4 < text.size()) {
            plain += QChar(text.sliced(i + 1, 4).toUShort(nullptr, 16));
            i += 4;
        } else {
            const auto control = QStringView(u"tnrf").indexOf(text[i]);
            plain += control < 0 ? text[i] : QStringView(u"\t\n\r\f")[control];
        }
    }
    return plain;
}

/// `nodes[0]`, `nodes[1]`… in any order, by their key.
using ListItems = QMap<QString, QMap<int, Setting>>;

void addProperty(Settings& settings, ListItems& lists, const QString& line, int number)
{
    static const QRegularExpression start(R"(\A([^\s=:]*?)(?:\[(\d+)\])?(?:\s*[=:]\s*|\s+|\z))");
    const auto match = start.match(line);
    if (!match.hasMatch())
        return;
    const Setting setting{match.captured(1), withoutEscapes(QStringView(line).sliced(match.capturedEnd())), number};
    if (match.hasCaptured(2)) {
        lists[setting.key][match.captured(2).toInt()] = setting;
    } else {
        lists.remove(setting.key);
        settings.set(setting);
    }
}

void addLists(Settings& settings, const ListItems& lists)
{
    for (const auto& items : lists) {
        QStringList values;
        std::ranges::transform(items, std::back_inserter(values), &Setting::value);
        settings.set({items.first().key, values.join(','), items.first().line});
    }
}

} // namespace

Result<QList<Settings>> parseProperties(const QString& text)
{
    QList<Settings> documents(1);
    ListItems lists;
    const auto lines = text.split('\n');
    for (int i = 0; i < lines.size(); ++i) {
        const int number = i + 1;
        auto line = withoutIndent(lines[i]);
        if (line.trimmed() == "#---" || line.trimmed() == "!---") {
            if (documents.size() == mostDocuments)
                return badLine(number, Tr::tr("There are too many documents."));
            addLists(documents.back(), std::exchange(lists, {}));
            documents.emplace_back();
        }
        if (line.isEmpty() || line.startsWith('#') || line.startsWith('!'))
            continue;
        while (isContinued(lines[i]) && i + 1 < lines.size()) {
            line.chop(1);
            line += withoutIndent(lines[++i]);
        }
        addProperty(documents.back(), lists, line, number);
    }
    addLists(documents.back(), lists);
    return documents;
}

} // namespace lockscope::connections::config
