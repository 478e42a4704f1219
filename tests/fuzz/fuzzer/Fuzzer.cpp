// libFuzzer's entry points, for the parser that $PARSER names.
#include "fuzz/parsers/Parsers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t mostSize);

namespace {

/// Changes one value, somewhere in the tree.
QJsonValue mutated(const QJsonValue& json, QRandomGenerator& random)
{
    static const QJsonArray extremes{QJsonValue(), true, 0,   1,    2,    -1,    0.5, 1e-300,       1e-9,         1e3,
                                     2147483647,   3e9,  1e9, 3e12, 1e13, 1e308, "",  QJsonArray(), QJsonObject()};
    const bool goesOn = random.bounded(16) > 0;
    if (auto object = json.toObject(); goesOn && !object.isEmpty()) {
        auto member = *(object.begin() + random.bounded(object.size()));
        member = mutated(member, random);
        return object;
    }
    if (auto array = json.toArray(); goesOn && !array.isEmpty()) {
        const auto index = random.bounded(array.size());
        const auto item = mutated(array.at(index), random);
        if (random.bounded(4) == 0)
            array.insert(index, item);
        else
            array.replace(index, item);
        return array;
    }
    if (auto text = json.toString().toUtf8(); goesOn && !text.isEmpty()) {
        const auto size = static_cast<size_t>(text.size());
        text.resize(text.size() + 16);
        const auto newSize = LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, size + 16);
        return QString::fromUtf8(text.first(static_cast<qsizetype>(newSize)));
    }
    return extremes.at(random.bounded(extremes.size()));
}

QByteArray bytesOf(const uint8_t* data, size_t size)
{
    return QByteArrayView(data, static_cast<qsizetype>(size)).toByteArray();
}

} // namespace

/// Changing the bytes of JSON would seldom get past Qt's parser and reach ours.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t mostSize, unsigned seed)
{
    QRandomGenerator random(seed);
    const auto document = QJsonDocument::fromJson(bytesOf(data, size)).object();
    if (document.isEmpty() || random.bounded(10) == 0)
        return LLVMFuzzerMutate(data, size, mostSize);
    const auto text = QJsonDocument(mutated(document, random).toObject())
                          .toJson(QJsonDocument::Compact)
                          .left(static_cast<qsizetype>(mostSize));
    return static_cast<size_t>(std::ranges::copy(text, data).out - data);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    static const auto parser = lockscope::fuzz::parsers.value(qEnvironmentVariable("PARSER"));
    if (parser == nullptr)
        qFatal("Set PARSER to the name of a folder of the corpus.");
    parser(bytesOf(data, size));
    return 0;
}
