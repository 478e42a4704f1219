#include "lockscope/base/text/Csv.h"

#include <QRegularExpression>

namespace lockscope {

namespace {

QByteArray csvCell(const QVariant& value)
{
    auto text = value.toString();
    if (value.typeId() != QMetaType::QString && value.typeId() != QMetaType::QByteArray)
        return text.toUtf8();

    static const QRegularExpression separator(R"([",;\t\r\n])");
    text = withoutFormulas(text);
    return (text.contains(separator) ? '"' + text.replace('"', R"("")") + '"' : text).toUtf8();
}

} // namespace

QString withoutFormulas(QString text)
{
    // Where the list separator is a semicolon or a tab, a spreadsheet starts a cell after those too, quotes or not.
    static const QRegularExpression formula(R"((^|[;\t\r\n])(?=[\s"]*[=+\-@\x{ff1d}\x{ff0b}\x{ff0d}\x{ff20}]))");
    text.replace(formula, R"(\1')");
    if (text.startsWith('\t') || text.startsWith('\r'))
        text.prepend('\'');
    return text;
}

QByteArray toCsv(const QList<QVariantList>& rows)
{
    return toCsv(rows.size(), [&rows](qsizetype index) { return rows.at(index); });
}

QByteArray toCsv(qsizetype count, const std::function<QVariantList(qsizetype)>& rowAt)
{
    QByteArray text;
    for (qsizetype index = 0; index < count; ++index) {
        QByteArrayList cells;
        for (const auto& value : rowAt(index))
            cells << csvCell(value);
        text += cells.join(',') + "\r\n";
    }
    if (std::ranges::any_of(std::as_const(text), [](uchar byte) { return byte >= 0x80; }))
        text.prepend("\xef\xbb\xbf");
    return text;
}

} // namespace lockscope
