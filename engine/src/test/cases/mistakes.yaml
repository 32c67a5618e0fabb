- {name: an unknown key, csv: &csv "id,tier,née\n1,a,b\n", contract: "qualty: {}", fault: contract, at: qualty, says: '"quality"'}
- {name: a repeated key, csv: *csv, contract: "dataset: a\ndataset: b", fault: contract, at: dataset, says: line 1}
- {name: an unknown type, csv: *csv, contract: "model: {fields: [{name: id, type: intger}]}", fault: contract, at: intger, says: '"integer"'}
- {name: a decimal cut at its comma, csv: *csv, contract: "model: {fields: [{name: id, type: decimal(9,2)}]}", fault: contract, says: in quotes}
- {name: a field declared twice, csv: *csv, contract: "model: {fields: [{name: id}, {name: ID}]}", fault: contract, at: ID}
- {name: a required field without a column, csv: *csv, contract: "model: {fields: [{name: tiers, required: true}]}", fault: contract, says: '"tier"'}
- {name: a column in a step, csv: *csv, contract: "transformations: [{trim: {fields: ['teir']}}]", fault: contract, at: teir, says: '"tier"'}
- {name: a column in a shorthand, csv: *csv, contract: "quality: {row_rules: [{not_null: teir}]}", fault: contract, at: teir, says: '"tier"'}
- {name: a column in SQL after wide characters, csv: *csv, contract: "quality: {row_rules: [{name: '😀', sql: \"née <> '😀' AND teir = 'a'\"}]}", fault: contract, at: teir}
- name: a column in a block of SQL
  csv: *csv
  contract: |
    transformations:
      - sql: |
          SELECT id,
                 count(teir) AS n
          FROM source GROUP BY id
  fault: contract
  at: teir
- {name: a column in a rollup, csv: *csv, contract: "transformations: [{rollup: {aggregations: {n: 'count(teir)'}}}]", fault: contract, at: teir}
- {name: a link in a step, csv: *csv, contract: "links: [{name: geo, path: in.csv}]\ntransformations: [{lookup: {field: x, reference: goe, on: id, key: id, value: tier}}]", fault: contract, at: goe, says: '"geo"'}
- {name: a link in a rule, csv: *csv, contract: "links: [{name: geo, path: in.csv}]\nquality: {row_rules: [{referential_integrity: {field: id, reference: goe, key: id}}]}", fault: contract, at: goe, says: '"geo"'}
- {name: a link's key that only the row has, csv: *csv, files: {l.csv: "ids\n1\n"}, contract: "links: [{name: l, path: l.csv}]\nquality: {row_rules: [{referential_integrity: {field: tier, reference: l, key: id}}]}", fault: contract, at: id, says: '"ids"'}
- {name: a function, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: lenght(tier) > 0}]}", fault: contract, at: lenght, says: '"length"'}
- {name: a Spark function, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: \"date_format(tier, 'y') > ''\"}]}", fault: contract, says: strftime}
- {name: half an expression, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: 'id >='}]}", fault: contract, says: incomplete}
- {name: a word left over, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: 'id > 0 tier'}]}", fault: contract, at: tier}
- {name: a rule that is no condition, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: id + 1}]}", fault: contract, says: true or false}
- {name: an aggregate in a row rule, csv: *csv, contract: "quality: {row_rules: [{name: r, sql: sum(id) > 1}]}", fault: contract, says: dataset_rules}
- {name: a broken pattern, csv: *csv, contract: "quality: {row_rules: [{regex_match: {field: id, pattern: '(a'}}]}", fault: contract, at: "'(a'"}
- {name: text compared with a number, csv: *csv, contract: "model: {fields: [{name: id, type: int}]}\nquality: {row_rules: [{name: r, sql: id = 'one'}]}", fault: contract, at: "'one'"}
- {name: two rules of one name, csv: *csv, contract: "quality: {row_rules: [{not_null: id}, {name: id_not_null, sql: 'true'}]}", fault: contract, says: Two rules}
- {name: a measure without a bound, csv: *csv, contract: "quality: {dataset_rules: [{name: n, sql: count(*)}]}", fault: contract, says: must_be_between}
- {name: a rename onto a column, csv: *csv, contract: "transformations: [{rename: {from: id, to: TIER}}]", fault: contract, at: TIER}
- {name: a language model, csv: *csv, contract: "extraction: {provider: openai, text_column: tier, patterns: {}}", fault: contract, at: openai, says: does not support}
- {name: a dlt source, csv: *csv, contract: "source: {path: in.csv, dlt: {source: x}}", fault: contract, at: dlt, says: does not support}
- {name: a stream, csv: *csv, contract: "source: {type: stream, path: in.csv}", fault: contract, at: stream}
- {name: an unset variable, csv: *csv, contract: "source: {path: '${NO_SUCH}/in.csv'}", fault: contract, at: "${NO_SUCH}"}
- {name: a missing file, contract: "source: {path: gone.csv}", fault: resource, at: gone.csv}
- {name: a tab, csv: *csv, contract: "model:\n\tfields: []", fault: contract, says: tab}
- {name: a backslash in double quotes, csv: *csv, contract: 'dataset: "\d+"', fault: contract, says: single quotes}
- {name: a partial mask on a merge key, csv: *csv, contract: "model: {fields: [{name: id, masking: partial}]}\nmaterialization: {strategy: merge, primary_key: id, target_path: out.parquet}", fault: contract, says: hash only}
- {name: two stages with one target, csv: *csv, contract: "stages: {again: {}}", fault: contract, says: both write}
- name: a cycle
  contract: |
    source: {path: b.parquet}
    stages: {other: {source: {path: out.parquet}, materialization: {target_path: b.parquet}}}
  fault: contract
  says: cycle
- {name: a target that the source's glob would read, csv: *csv, contract: "source: {path: '*'}", fault: contract, says: would read}
- {name: a link with a malformed record, csv: *csv, files: {l.csv: "a,b\n1,2\n3,4\n5,6,7\n"}, contract: "links: [{name: l, path: l.csv}]", fault: data, says: malformed}
- {name: a misspelt path, csv: *csv, contract: "source: {pth: in.csv}", fault: contract, at: pth}
- {name: a misspelt switch, csv: *csv, contract: "quarantine: {enabled: ture}\nquality: {row_rules: [{sql: id > 5}]}", fault: contract, at: ture}
- {name: a wrong source of an earlier stage, csv: *csv, contract: "source: {path: '${NO_SUCH}'}\nstages: {b: {source: {path: out.parquet}, materialization: {target_path: b.parquet}}}", fault: contract, at: "${NO_SUCH}"}
- {name: one name for both columns of an unpivot, csv: *csv, contract: "transformations: [{unpivot: {value_vars: [tier], key_field: Value}}]", fault: contract, at: Value}
- {name: a broken link in a step is told once, csv: *csv, contract: "links: [{name: geo, pth: in.csv}]\ntransformations: [{lookup: {field: x, reference: geo, on: id, key: id, value: tier}}]", fault: contract, at: pth}
- {name: a broken link in SQL is told once, csv: *csv, contract: "links: [{name: geo, path: '${NO_SUCH}'}]\nquality: {row_rules: [{name: r, sql: id IN (SELECT id FROM geo)}], dataset_rules: [{name: d, sql: SELECT count(*) > 0 FROM geo}]}", fault: contract, at: "${NO_SUCH}"}
- {name: a Markdown fence, csv: *csv, contract: "```yaml\ninfo: {title: x}\n```", fault: contract, says: Markdown}
- {name: a no-break space after a colon, csv: *csv, contract: "info:\n  title:\u00a0x", fault: contract, says: no-break space}
- {name: no-break spaces as indentation, csv: *csv, contract: "info:\n\u00a0\u00a0title: x", fault: contract, says: no-break space}
- {name: a type in full-width letters, csv: *csv, contract: "model: {fields: [{name: id, type: ｉｎｔ}]}", fault: contract, says: 'Did you mean "int"'}
