# Orders and customers, from raw files to a report.
info: {title: Orders}
lineage: {enabled: true}
materialization: {strategy: overwrite}

stages:
  bronze_orders:
    source: {path: orders.csv, load_mode: incremental}
    materialization:
      strategy: append
      target_path: out/bronze/orders.parquet

  bronze_customers:
    source: {path: customers.csv, load_mode: incremental}
    materialization:
      strategy: append
      target_path: out/bronze/customers.parquet

  customers:
    source: {path: out/bronze/customers.parquet}
    model:
      fields:
        - {name: customer_id, required: true}
        - {name: name, masking: redact}
        - {name: email, masking: partial}
    transformations:
      - deduplicate: {on: [customer_id]}
    materialization:
      target_path: out/silver/customers.parquet

  orders:
    source: {path: out/bronze/orders.parquet}
    links:
      - name: customers
        path: out/silver/customers.parquet
    model:
      fields:
        - {name: order_id, type: int, required: true}
        - name: customer_id
          foreign_key:
            contract: customers
            column: customer_id
        - {name: ordered_on, type: date}
        - {name: shipped_on, type: date}
        - {name: quantity, type: int, min: 1}
        - {name: unit_price, type: 'decimal(9,2)'}
    transformations:
      - deduplicate: {on: [order_id]}
      - lower: [status]
      - filter: status <> 'cancelled'
      - derive:
          field: total
          sql: quantity * unit_price
    quality:
      row_rules:
        - name: shipped_after_order
          sql: shipped_on >= ordered_on
          allow_null: true
        - name: usual_size
          sql: total < 1000
          severity: warning
      dataset_rules:
        - row_count_between: {min: 1000}
    materialization:
      target_path: out/silver/orders.parquet

  gold:
    source: {path: out/silver/orders.parquet}
    links:
      - name: customers
        path: out/silver/customers.parquet
    transformations:
      - join:
          reference: customers
          on: customer_id
          key: customer_id
          fields: [country, segment]
      - rollup:
          group_by: [country, segment]
          aggregations:
            orders: count(*)
            revenue: sum(total)
    materialization:
      target_path: out/gold/revenue.parquet
