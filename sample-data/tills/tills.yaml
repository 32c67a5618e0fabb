# Each day's till files, as a pipeline of nodes.
connections:
  landing: {type: local, base_path: landing}
  lake: {type: local, base_path: out}

nodes:
  - name: raw_sales
    read:
      connection: landing
      path: sales/*.csv
      incremental:
        mode: stateful
        column: file_modified_date
      options:
        badRecordsPath: out/errors/
    contracts:
      - {type: row_count, min: 1}
      - {type: volume_drop, threshold: 0.8}
    write:
      connection: lake
      table: raw_sales
      format: parquet
      mode: append
      # The last file has a new column.
      options: {mergeSchema: true}

  - name: stores
    read: {connection: landing, path: stores.csv}

  - name: sales
    depends_on: [raw_sales]
    model:
      fields:
        - {name: sold_at, type: timestamp}
        - {name: quantity, type: int}
        - {name: price, type: 'decimal(6,2)'}
    validation:
      tests:
        - type: not_null
          columns: [store_id]
          on_fail: quarantine
        - type: range
          column: quantity
          min: 1
          on_fail: quarantine
      gate: {require_pass_rate: 0.9}
    write:
      connection: lake
      table: sales
      format: parquet
      mode: upsert
      options: {keys: [sale_id]}

  - name: takings
    depends_on: [sales, stores]
    transform:
      steps:
        - sql: |
            SELECT region, sold_at::DATE AS day,
              sum(quantity * price) AS takings
            FROM sales JOIN stores USING (store_id)
            GROUP BY ALL ORDER BY ALL
    write: {connection: lake, path: takings.parquet}
