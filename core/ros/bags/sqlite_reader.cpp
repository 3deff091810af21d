// Indexes the messages of a bag in rosbag2's SQLite storage, which was the default up to Humble.

#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/ros/bags/bag.h"

#include <sqlite3.h>

namespace rigsight {
namespace {

class BagDatabase {
public:
    explicit BagDatabase(const fs::path& file) {
        std::string uri =
            "file:" + replaceAll(replaceAll(replaceAll(fs::absolute(file).string(), "%", "%25"), "?", "%3F"),
                                 "#", "%23");
        // Opening the database as immutable creates no files beside it, but would miss the messages that a
        // killed recorder left in the write-ahead log.
        uri += isFile(file.string() + "-wal") ? "" : "?immutable=1";
        sqlite3* opened = nullptr;
        const int result =
            sqlite3_open_v2(uri.c_str(), &opened, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
        handle_.reset(opened, sqlite3_close_v2);
        check(result);
        sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0,
                          nullptr); // a view could be a query that never ends
    }

    void forEachRow(const std::string& query, const std::function<void(sqlite3_stmt*)>& take) const {
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(handle_.get(), query.c_str(), -1, &prepared, nullptr));
        const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared,
                                                                                   sqlite3_finalize);
        while (check(sqlite3_step(prepared)) == SQLITE_ROW) {
            throwIfCancelled();
            take(prepared);
        }
    }

    bool hasTable(const std::string& name) const {
        bool found = false;
        forEachRow("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = '" + name + "'",
                   [&](sqlite3_stmt*) { found = true; });
        return found;
    }

private:
    int check(int result) const {
        if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
            throw Failure({}, "dataset-damaged",
                          std::string("SQLite cannot read it as a bag: ") + sqlite3_errmsg(handle_.get()));
        return result;
    }

    std::shared_ptr<sqlite3> handle_;
};

std::string bytesInColumn(sqlite3_stmt* row, int column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(row, column));
    return {bytes, bytes + sqlite3_column_bytes(row, column)};
}

} // namespace

bool indexSqliteBag(const std::shared_ptr<const FileReader>& file, BagIndex& index) {
    if (file->read(0, 15) != "SQLite format 3")
        return false;
    const BagDatabase database(file->path());
    Ros ros = Ros::Humble; // earlier releases do not record their name in the bag
    if (database.hasTable("schema"))
        database.forEachRow("SELECT ros_distro FROM schema", [&](sqlite3_stmt* row) {
            ros = ros2ReleaseNamed(bytesInColumn(row, 0)).value_or(Ros::Humble);
        });
    std::map<std::string, std::string> definitions;
    if (database.hasTable("message_definitions"))
        database.forEachRow(
            "SELECT topic_type, encoded_message_definition FROM message_definitions WHERE encoding = "
            "'ros2msg'",
            [&](sqlite3_stmt* row) { definitions[bytesInColumn(row, 0)] = bytesInColumn(row, 1); });
    std::map<int64_t, BagIndex::Channel> channels;
    database.forEachRow("SELECT id, name, type FROM topics WHERE serialization_format = 'cdr'",
                        [&](sqlite3_stmt* row) {
                            const std::string type = bytesInColumn(row, 2);
                            channels[sqlite3_column_int64(row, 0)] = {
                                bytesInColumn(row, 1), plainTypeName(type), definitions[type], ros};
                        });
    database.forEachRow("SELECT topic_id, timestamp, rowid FROM messages", [&](sqlite3_stmt* row) {
        if (const auto channel = channels.find(sqlite3_column_int64(row, 0)); channel != channels.end())
            channel->second.entries.push_back({sqlite3_column_int64(row, 1), index.chunks.size(),
                                               static_cast<uint64_t>(sqlite3_column_int64(row, 2))});
    });
    index.chunks.push_back({.file = file, .rowAt = [database](uint64_t id) {
                                std::string payload;
                                database.forEachRow(
                                    "SELECT data FROM messages WHERE rowid = " +
                                        std::to_string(static_cast<int64_t>(id)),
                                    [&](sqlite3_stmt* row) { payload = bytesInColumn(row, 0); });
                                return payload;
                            }});
    for (auto& entry : channels)
        index.add(std::move(entry.second));
    return true;
}

} // namespace rigsight
