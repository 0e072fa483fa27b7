"""A published result of any size, made of invented terms."""

from pathlib import Path

from costar_core.database import connect
from costar_core.pipeline.budget import Budget
from costar_core.taxonomy.database import write_database
from costar_core.workspace.folder import Workspace

#: The hypernym that has a tenth of all relations.
LARGEST = "人物"

# Term n is Japanese when even. Classes come first, and take their hypernyms from earlier ones, mostly the
# first few. One class in 200 is also its own hypernym's hypernym, which makes cycles.
_GENERATE = """
    CREATE MACRO chance(n, salt) AS hash(n::BIGINT * 16 + salt) / 18446744073709551616.0;
    CREATE MACRO letter(n, place) AS
        chr(if(n % 2 = 0, 12450 + 80 * chance(n, place) ^ 2, 97 + 25 * chance(n, place))::INTEGER);
    CREATE MACRO word(n) AS CASE WHEN n = 0 THEN '人物' ELSE
        letter(n, 1) || letter(n, 2) || letter(n, 3) || letter(n, 4) || letter(n, 5)
        || translate(n::VARCHAR, '0123456789', if(n % 2 = 0, '山川田中大小本国市学', 'aeiklmnort')) END;
    CREATE MACRO class_of(n, salt, among) AS 2 * floor(among / 2 * chance(n, salt) ^ 3)::BIGINT + 2 + n % 2;
    CREATE VIEW pairs AS
        SELECT n, class_of(n, 6 + k, n / 20) AS m FROM range(4, {classes}) t(n), range(2) u(k)
        WHERE k = 0 OR n % 5 = 0
        UNION SELECT class_of(n, 6, n / 20), n FROM range(4, {classes}) t(n) WHERE chance(n, 10) < 0.005
        UNION SELECT n, class_of(n, 6 + k, {classes})
        FROM range({classes} + 4, {classes} + 4 + {instances}) t(n), range(3) u(k)
        UNION SELECT 2 * n, 0 FROM range({classes}, {classes} + {largest}) t(n);
    COPY (
        SELECT if(n % 2 = 0, 'ja', 'en') AS language, word(n) AS hyponym, word(m) AS hypernym,
            hyponym AS hyponym_key, hypernym AS hypernym_key,
            if(m > n, 0.6, 0.6 + 0.4 * chance(n + m, 13)) AS probability,
            ['layout', 'category', 'layout,pattern'][1 + n % 3] AS sources,
            if(n % 3 = 0, hyponym, NULL) AS hyponym_sense, 3 * probability - 1.5 AS layout_score,
            'layout' AS source, word(n // 40) AS document,
            document || ' > ' || hypernym || ' > ' || hyponym AS context
        FROM pairs
    ) TO '{file}'"""


def generate(root: Path, relations: int, megabytes: int = 1000) -> None:
    """Publishes a result with a little over that many relations, each with evidence."""
    workspace = Workspace.at(root)
    folder = workspace.results / "generated"
    folder.mkdir(parents=True, exist_ok=True)
    file = root / "generated.parquet"
    sizes = {
        "classes": relations // 100 * 2,
        "instances": relations * 295 // 1000,
        "largest": relations // 10,
    }
    with connect(memory_limit="1GB", temp_directory=root / "spill") as db:
        db.execute(_GENERATE.format(**sizes, file=str(file).replace("'", "''")))
    with Budget(megabytes, threads=2).connect(folder / "scratch") as db:
        write_database(db, folder / "relations.duckdb", [file], [file], [], {"run_id": "generated"})
    file.unlink()
    workspace.pointer.write_text(folder.name)
