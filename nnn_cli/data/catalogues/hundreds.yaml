# The data sets of Fernández-Delgado et al. (JMLR 15, 2014) that come with the authors' four splits.
# The digests are of a third party's copy of their files. No licence was seen, so none is bundled.
format: 1

locations:
  copy: https://raw.githubusercontent.com/CameronDiao/GLVQ-For-Classification-In-Randomized-NN-And-HDC/dec0fe3169b95a7dc8e224cf1aabcb6be914fc96/data

datasets:
  hundreds/abalone: &prepared
    suites: hundreds
    read: {format: delimited, header: true, separator: "\t", target: clase}
    credit: As prepared by Fernández-Delgado, Cernadas, Barro and Amorim (2014)
    reference: fernandez2014
    note: Every attribute is a number, standardized by the authors over all rows.
    shape: [4177, 8, 3]
    file: {url: "{copy}/abalone/abalone_R.dat", folder: hundreds/abalone,
      sha256: 9482d91170a61aaec44708c9118df7773e2d75d2cb58f538576135ca0bd25e88}
    splits: {url: "{copy}/abalone/conxuntos_kfold.dat", folder: hundreds/abalone,
      sha256: 5889283185061d523be95543330085da5a3ccebfa9bfcaf815e2f404b94e76e7}
    tuning_splits: {url: "{copy}/abalone/conxuntos.dat", folder: hundreds/abalone,
      sha256: ddc394dd23bc8a6f4e106a682dfff40655429a7758650899107774cafc9db2aa}
  hundreds/acute-inflammation:
    <<: *prepared
    shape: [120, 6, 2]
    file: {url: "{copy}/acute-inflammation/acute-inflammation_R.dat", folder: hundreds/acute-inflammation,
      sha256: d07514f7a8762861e82307a2d516899f8d63003f57501cd56a9865c8d76ab31c}
    splits: {url: "{copy}/acute-inflammation/conxuntos_kfold.dat", folder: hundreds/acute-inflammation,
      sha256: ad09bb753ac68b230c05997ebaaf5721ddad2390bfc6b610cd0d12fdd31326e0}
    tuning_splits: {url: "{copy}/acute-inflammation/conxuntos.dat", folder: hundreds/acute-inflammation,
      sha256: 2e9a71a1313458637660323c5d2d51c111a2f6ac40985e2b8eaac19e01c18d9c}
  hundreds/acute-nephritis:
    <<: *prepared
    shape: [120, 6, 2]
    file: {url: "{copy}/acute-nephritis/acute-nephritis_R.dat", folder: hundreds/acute-nephritis,
      sha256: 20c1f20dea4a1d1f5b9fced178f2efca1a00b49ae091e29a9b304493792a4a89}
    splits: {url: "{copy}/acute-nephritis/conxuntos_kfold.dat", folder: hundreds/acute-nephritis,
      sha256: 1989f0c1163af0bc20fc294c743a6cd4b86875a093ed1e551b666f7938514646}
    tuning_splits: {url: "{copy}/acute-nephritis/conxuntos.dat", folder: hundreds/acute-nephritis,
      sha256: cbbe7e2ab1005e39ee10762c2f28efe3f2864b6b041d3f3da60c1e97bb6953e2}
  hundreds/arrhythmia:
    <<: *prepared
    shape: [452, 262, 13]
    file: {url: "{copy}/arrhythmia/arrhythmia_R.dat", folder: hundreds/arrhythmia,
      sha256: e98b035206fe28695649ffb947ceced628ba8ddd82d7b6851adfbdeb3dd69654}
    splits: {url: "{copy}/arrhythmia/conxuntos_kfold.dat", folder: hundreds/arrhythmia,
      sha256: b1c97acebd5044ce8d5adcaadb6a400dbfbd6da6bcd91592fd22bcd3bee59296}
    tuning_splits: {url: "{copy}/arrhythmia/conxuntos.dat", folder: hundreds/arrhythmia,
      sha256: 72f9a8edba39235d1538386c98b799044d163a7975b327ec194f89dff011a20e}
  hundreds/balance-scale:
    <<: *prepared
    shape: [625, 4, 3]
    file: {url: "{copy}/balance-scale/balance-scale_R.dat", folder: hundreds/balance-scale,
      sha256: de12fd35dac59efd07eb1be38e9d218721fec4e441cfce5d5e15f561c45671cc}
    splits: {url: "{copy}/balance-scale/conxuntos_kfold.dat", folder: hundreds/balance-scale,
      sha256: 4b4dd6c4286dc8c8f8a42632b9883fd98037f3dd17930bb9250a08a25e796ea5}
    tuning_splits: {url: "{copy}/balance-scale/conxuntos.dat", folder: hundreds/balance-scale,
      sha256: 6a8ce989ae26f3a13bb3d2216866210ce77b1c05ee701518535bdb4ba4adf65a}
  hundreds/balloons:
    <<: *prepared
    shape: [16, 4, 2]
    file: {url: "{copy}/balloons/balloons_R.dat", folder: hundreds/balloons,
      sha256: 91fa94c65e4029840228af8006d603a9e8298f72d909ed08fe32187f858f41b8}
    splits: {url: "{copy}/balloons/conxuntos_kfold.dat", folder: hundreds/balloons,
      sha256: a85edd09fc44c8bbeffd5aad2b55b9598278a0adc42b5455b65269d2a7473b40}
    tuning_splits: {url: "{copy}/balloons/conxuntos.dat", folder: hundreds/balloons,
      sha256: a424d2494c13a741236c712217664d05772412db20ab49542f62bedb3f15f194}
  hundreds/bank:
    <<: *prepared
    shape: [4521, 16, 2]
    file: {url: "{copy}/bank/bank_R.dat", folder: hundreds/bank,
      sha256: ce45c7b4970836d8ec868d843589b5739e48f1dc827c0e68ffd91f235c31de6f}
    splits: {url: "{copy}/bank/conxuntos_kfold.dat", folder: hundreds/bank,
      sha256: 6b87658aa3cd0858ffbecb817bb45d49d53251ce8aac88b2c344d059c4d50f83}
    tuning_splits: {url: "{copy}/bank/conxuntos.dat", folder: hundreds/bank,
      sha256: a11e51e5364c2d81bc8276a2bd26f250a501ccffda0c155ff09ca99e2c447822}
  hundreds/blood:
    <<: *prepared
    shape: [748, 4, 2]
    file: {url: "{copy}/blood/blood_R.dat", folder: hundreds/blood,
      sha256: 8ec0e282e68c246050298ff8aa48a507f236ab8e01ed98fba704bff8a44b049f}
    splits: {url: "{copy}/blood/conxuntos_kfold.dat", folder: hundreds/blood,
      sha256: e99766a9fb2d7315ee259908184c702fff1f0134ea84a1da266d05c8ddc7631f}
    tuning_splits: {url: "{copy}/blood/conxuntos.dat", folder: hundreds/blood,
      sha256: 84c3d07fa584fad416ebbc9a294f1485fa9c82016e2ecb95baaefe6c193bd9e5}
  hundreds/breast-cancer:
    <<: *prepared
    shape: [286, 9, 2]
    file: {url: "{copy}/breast-cancer/breast-cancer_R.dat", folder: hundreds/breast-cancer,
      sha256: b66f0ff064502ba899ec6c77733f3af72884521aba134ec9b3453f144255fe1a}
    splits: {url: "{copy}/breast-cancer/conxuntos_kfold.dat", folder: hundreds/breast-cancer,
      sha256: e3c30d0ccba882e40bf70d83eea644967a47593a495b18d1bd3d78eef44b69c3}
    tuning_splits: {url: "{copy}/breast-cancer/conxuntos.dat", folder: hundreds/breast-cancer,
      sha256: 489daeafa3ec8e0f2da59b758333c55842afa8dc5a744ce66174d24b4489a3bd}
  hundreds/breast-cancer-wisc:
    <<: *prepared
    shape: [699, 9, 2]
    file: {url: "{copy}/breast-cancer-wisc/breast-cancer-wisc_R.dat", folder: hundreds/breast-cancer-wisc,
      sha256: 02a95af0083047e9c6c0e589b2bfdfa7b3fcbe184918d43b7275863021cd853d}
    splits: {url: "{copy}/breast-cancer-wisc/conxuntos_kfold.dat", folder: hundreds/breast-cancer-wisc,
      sha256: eb0fca6852e456d69611779f232a064aca37368df40b18719ce9fd5378c45e6a}
    tuning_splits: {url: "{copy}/breast-cancer-wisc/conxuntos.dat", folder: hundreds/breast-cancer-wisc,
      sha256: 7c1b7fb31df745e50df53bcf802045cf325b2a394039e81492f379bac955962a}
  hundreds/breast-cancer-wisc-diag:
    <<: *prepared
    shape: [569, 30, 2]
    file: {url: "{copy}/breast-cancer-wisc-diag/breast-cancer-wisc-diag_R.dat", folder: hundreds/breast-cancer-wisc-diag,
      sha256: a457c318c899a22daf44f77ce0cd56d0a6b7f91d5b1e6d095267c3099796448d}
    splits: {url: "{copy}/breast-cancer-wisc-diag/conxuntos_kfold.dat", folder: hundreds/breast-cancer-wisc-diag,
      sha256: 890ed5004e59558ea4c13492866984f84db5136b17d5827066331bdc5f48295e}
    tuning_splits: {url: "{copy}/breast-cancer-wisc-diag/conxuntos.dat", folder: hundreds/breast-cancer-wisc-diag,
      sha256: a155caa81dab5106610f6409692ed4bf7dec52355410201ae3bc5b6de71d9575}
  hundreds/breast-cancer-wisc-prog:
    <<: *prepared
    shape: [198, 33, 2]
    file: {url: "{copy}/breast-cancer-wisc-prog/breast-cancer-wisc-prog_R.dat", folder: hundreds/breast-cancer-wisc-prog,
      sha256: 5886b267d59d4e80700a39414bb87cb32a2a0f79897eb12a866288c94ecfaae2}
    splits: {url: "{copy}/breast-cancer-wisc-prog/conxuntos_kfold.dat", folder: hundreds/breast-cancer-wisc-prog,
      sha256: e62fa9763c8dde461b17ac0b2507a02c1b7a4001832318f1895c6cd7aa5bea2b}
    tuning_splits: {url: "{copy}/breast-cancer-wisc-prog/conxuntos.dat", folder: hundreds/breast-cancer-wisc-prog,
      sha256: a14f0758170605ba7e41fea32aab25349dea29315c03423429d31add93812590}
  hundreds/breast-tissue:
    <<: *prepared
    shape: [106, 9, 6]
    file: {url: "{copy}/breast-tissue/breast-tissue_R.dat", folder: hundreds/breast-tissue,
      sha256: 0e2a67dbdd4c9e1e88e17bcd07c8d841d0f58b5782cb692ed6c9dd399dc0c5ad}
    splits: {url: "{copy}/breast-tissue/conxuntos_kfold.dat", folder: hundreds/breast-tissue,
      sha256: 2aa1f047ca35a8e882a307623f7b206a915a91e6715371887373889bcc2bb1bf}
    tuning_splits: {url: "{copy}/breast-tissue/conxuntos.dat", folder: hundreds/breast-tissue,
      sha256: d6ae26a70d7b2256f1089ae588f66092a62d4ded41738a4b4df1923bcc477845}
  hundreds/car:
    <<: *prepared
    shape: [1728, 6, 4]
    file: {url: "{copy}/car/car_R.dat", folder: hundreds/car,
      sha256: e1405b6041af80a8bf44bd466ea230d32ce6ae4a0e60f1bb19305c4e7bbfe2e7}
    splits: {url: "{copy}/car/conxuntos_kfold.dat", folder: hundreds/car,
      sha256: 01320e3f55e4cb8007d339148e5f92e9550d251ee730c5b1484791b36e431564}
    tuning_splits: {url: "{copy}/car/conxuntos.dat", folder: hundreds/car,
      sha256: 90da866253757c6c19a2c7b6101a8c110147276d3a29dee3b216ba8db32ff05c}
  hundreds/cardiotocography-10clases:
    <<: *prepared
    shape: [2126, 21, 10]
    file: {url: "{copy}/cardiotocography-10clases/cardiotocography-10clases_R.dat", folder: hundreds/cardiotocography-10clases,
      sha256: c26aff716611aedcd51cc30f3987a96dbe54cedf535af58a3d219698a4e705f6}
    splits: {url: "{copy}/cardiotocography-10clases/conxuntos_kfold.dat", folder: hundreds/cardiotocography-10clases,
      sha256: 0836633b9c9bf267598685f12dc38fa99617094f4e73839208872b8af7e13192}
    tuning_splits: {url: "{copy}/cardiotocography-10clases/conxuntos.dat", folder: hundreds/cardiotocography-10clases,
      sha256: 7282fba80bd7a02dc7f6b09119db76929d75405bc9c4d92d63e175acc7b36da9}
  hundreds/cardiotocography-3clases:
    <<: *prepared
    shape: [2126, 21, 3]
    file: {url: "{copy}/cardiotocography-3clases/cardiotocography-3clases_R.dat", folder: hundreds/cardiotocography-3clases,
      sha256: 1764ca54447c336354eb97e7a57a30e40eeb7bb2f88fa01e03d291a50fb4feb0}
    splits: {url: "{copy}/cardiotocography-3clases/conxuntos_kfold.dat", folder: hundreds/cardiotocography-3clases,
      sha256: 9ee7fa9819402daf158e017f765722a99c1a6bc7183c2a1336cb06f58a3a044c}
    tuning_splits: {url: "{copy}/cardiotocography-3clases/conxuntos.dat", folder: hundreds/cardiotocography-3clases,
      sha256: 50dc4899cac17eae22d870173a28b597e8465af4710493ee2a40d92e9c16609e}
  hundreds/chess-krvk:
    <<: *prepared
    shape: [28056, 6, 18]
    file: {url: "{copy}/chess-krvk/chess-krvk_R.dat", folder: hundreds/chess-krvk,
      sha256: 690815699913931c9f0ff2c7d21251f29dbf48da04f9e801f4a8c8b1478641a1}
    splits: {url: "{copy}/chess-krvk/conxuntos_kfold.dat", folder: hundreds/chess-krvk,
      sha256: e9f0105d9e070273e118bc6e15e12504bc75a321837c67e7d708772b2170b36e}
    tuning_splits: {url: "{copy}/chess-krvk/conxuntos.dat", folder: hundreds/chess-krvk,
      sha256: 2f2895c2bf6349a4d60ed97851d6e2577a881f71ba63af8051a6919631000c6b}
  hundreds/chess-krvkp:
    <<: *prepared
    shape: [3196, 36, 2]
    file: {url: "{copy}/chess-krvkp/chess-krvkp_R.dat", folder: hundreds/chess-krvkp,
      sha256: b63367b9010925bb1c12170fbd88d659a2ee1163a0b65004eed739a527dddbe9}
    splits: {url: "{copy}/chess-krvkp/conxuntos_kfold.dat", folder: hundreds/chess-krvkp,
      sha256: 8b9e541ae7aa46960ea0a494153b5e91629e7cad9f955ac0dad1c72f6d7fc1dd}
    tuning_splits: {url: "{copy}/chess-krvkp/conxuntos.dat", folder: hundreds/chess-krvkp,
      sha256: a9e547e1f850cb402027a191dbf42274b429b336edf1c2c82361c5cebe756d0c}
  hundreds/congressional-voting:
    <<: *prepared
    shape: [435, 16, 2]
    file: {url: "{copy}/congressional-voting/congressional-voting_R.dat", folder: hundreds/congressional-voting,
      sha256: 33ef50dff605d088f99f2d0e245463587f2dbec6db45226df21039c3d43d00f6}
    splits: {url: "{copy}/congressional-voting/conxuntos_kfold.dat", folder: hundreds/congressional-voting,
      sha256: 8f3733fe4e55023091bcc9ea84e3dcc766e5e42f7754ab10e819ebbf9815edd8}
    tuning_splits: {url: "{copy}/congressional-voting/conxuntos.dat", folder: hundreds/congressional-voting,
      sha256: 4eac7f0044bfd8f8a318f8febe76bde3ab26f8dc515608e9e2a19f5afa8a1786}
  hundreds/conn-bench-sonar-mines-rocks:
    <<: *prepared
    shape: [208, 60, 2]
    file: {url: "{copy}/conn-bench-sonar-mines-rocks/conn-bench-sonar-mines-rocks_R.dat", folder: hundreds/conn-bench-sonar-mines-rocks,
      sha256: b19ae3f6b79a741e5d69bf4631f2d5d07bba4a914023bab0988684bacf16800e}
    splits: {url: "{copy}/conn-bench-sonar-mines-rocks/conxuntos_kfold.dat", folder: hundreds/conn-bench-sonar-mines-rocks,
      sha256: 3ba0318054034581c6a975b2f0bf4058ba11ecf4173928e3f92249b12abbfff2}
    tuning_splits: {url: "{copy}/conn-bench-sonar-mines-rocks/conxuntos.dat", folder: hundreds/conn-bench-sonar-mines-rocks,
      sha256: f4601edd9ea8a083c5dbf8305852de22fc6e84f4adf501e10615f0969c678667}
  hundreds/contrac:
    <<: *prepared
    shape: [1473, 9, 3]
    file: {url: "{copy}/contrac/contrac_R.dat", folder: hundreds/contrac,
      sha256: 19b737885b5dac0723279018823678550d9cd745f0fd7bb58eafe0861a7af01a}
    splits: {url: "{copy}/contrac/conxuntos_kfold.dat", folder: hundreds/contrac,
      sha256: fff40e5306ad318a1ec037f24c117d6025ead7b7756c3dfc1d945b5e5ebcb7b4}
    tuning_splits: {url: "{copy}/contrac/conxuntos.dat", folder: hundreds/contrac,
      sha256: dfe13c38a5f4a3b7f19c8ef7558f50661da39874f757a6cbf58d720a6a3531e5}
  hundreds/credit-approval:
    <<: *prepared
    shape: [690, 15, 2]
    file: {url: "{copy}/credit-approval/credit-approval_R.dat", folder: hundreds/credit-approval,
      sha256: 3acc673a89efcc946ce4d22b4191b649400c80e87e9b478dbd5b4d82dbb69ab1}
    splits: {url: "{copy}/credit-approval/conxuntos_kfold.dat", folder: hundreds/credit-approval,
      sha256: 85ad70d4db68049a1f4c4f80b9b4fe1a1d6ff029085cd3cc899c40f1913fbad8}
    tuning_splits: {url: "{copy}/credit-approval/conxuntos.dat", folder: hundreds/credit-approval,
      sha256: 4a7f3bb93278a7a9f34b6ef30953cb6b052335fc8e1e2fe9f07ec1c6f476b44a}
  hundreds/cylinder-bands:
    <<: *prepared
    shape: [512, 35, 2]
    file: {url: "{copy}/cylinder-bands/cylinder-bands_R.dat", folder: hundreds/cylinder-bands,
      sha256: 35679bc4ad1c168a00e3ab44ae2826b1cc322a9415135b925a3cb0fb2b0d71de}
    splits: {url: "{copy}/cylinder-bands/conxuntos_kfold.dat", folder: hundreds/cylinder-bands,
      sha256: 3b74efda5c069ec1e8dc0d0f794e23705c72db3a5b77e85a1e0c0226a699b603}
    tuning_splits: {url: "{copy}/cylinder-bands/conxuntos.dat", folder: hundreds/cylinder-bands,
      sha256: 4106f089a2cada9a7d9bca2f1bae8ed1315178c17a700553549a2bd14eb0e60b}
  hundreds/dermatology:
    <<: *prepared
    shape: [366, 34, 6]
    file: {url: "{copy}/dermatology/dermatology_R.dat", folder: hundreds/dermatology,
      sha256: 16f740751cab72d4465e5f6fcc36977d95a43e590f7458358270f42c1f6ee125}
    splits: {url: "{copy}/dermatology/conxuntos_kfold.dat", folder: hundreds/dermatology,
      sha256: f2b1fba6a66c0c84028c743c22bc022c9aa0f454858ee031412c78f7ead6247c}
    tuning_splits: {url: "{copy}/dermatology/conxuntos.dat", folder: hundreds/dermatology,
      sha256: c4180456de4fa15df70f106e7621bec5301266d559a5195f8a1db79551affffd}
  hundreds/echocardiogram:
    <<: *prepared
    shape: [131, 10, 2]
    file: {url: "{copy}/echocardiogram/echocardiogram_R.dat", folder: hundreds/echocardiogram,
      sha256: d9de54c736cc89e867f52684affe8d38be44b603a0390cb06a60f17711bdbde6}
    splits: {url: "{copy}/echocardiogram/conxuntos_kfold.dat", folder: hundreds/echocardiogram,
      sha256: edfc897002661fb0dc94cac88813d7c3e3de5fff897467eb17dac13a8902d69e}
    tuning_splits: {url: "{copy}/echocardiogram/conxuntos.dat", folder: hundreds/echocardiogram,
      sha256: 6ec01db2093e67aac72ada3e7e06e275cfa88637c09d453aeaff4bcda1a48d4b}
  hundreds/ecoli:
    <<: *prepared
    shape: [336, 7, 8]
    file: {url: "{copy}/ecoli/ecoli_R.dat", folder: hundreds/ecoli,
      sha256: 9bca58bf181cc459875bdce640bcf1bb404042b38212173c3720c68c64b1375b}
    splits: {url: "{copy}/ecoli/conxuntos_kfold.dat", folder: hundreds/ecoli,
      sha256: c5660df514c5de77bf7f9584102cfc8352dd235c49d94748f5207112d4402ae5}
    tuning_splits: {url: "{copy}/ecoli/conxuntos.dat", folder: hundreds/ecoli,
      sha256: 7d193a588e1769f6800921b0275421f1e2a378f08d36168d2e144c3e47d0cbd5}
  hundreds/energy-y1:
    <<: *prepared
    shape: [768, 8, 3]
    file: {url: "{copy}/energy-y1/energy-y1_R.dat", folder: hundreds/energy-y1,
      sha256: ca7f6ae31e930b9d2b07b34066fb7c29b355d4449266cbfc30594a455863db6d}
    splits: {url: "{copy}/energy-y1/conxuntos_kfold.dat", folder: hundreds/energy-y1,
      sha256: b3b03fb39f9a41eeac97d69ebbecaff87fcce3d9b7caac1eb414c9ba2487c526}
    tuning_splits: {url: "{copy}/energy-y1/conxuntos.dat", folder: hundreds/energy-y1,
      sha256: 33e4d63bddbe17bff46eb52193f6c9cf378b11460f36baaf4e23cd9f9dc07109}
  hundreds/energy-y2:
    <<: *prepared
    shape: [768, 8, 3]
    file: {url: "{copy}/energy-y2/energy-y2_R.dat", folder: hundreds/energy-y2,
      sha256: 3a029b9cdfabc25e72e2628febbf8378233a12050db330ea579ceaffbc22547d}
    splits: {url: "{copy}/energy-y2/conxuntos_kfold.dat", folder: hundreds/energy-y2,
      sha256: 033c9fdc41492c8cec14570ab77968f4b4381e8928436b77df8987c67724c893}
    tuning_splits: {url: "{copy}/energy-y2/conxuntos.dat", folder: hundreds/energy-y2,
      sha256: c9c81cacce8680dce459613a48ac4a47eef530c942a43855fe30641da769c0dc}
  hundreds/fertility:
    <<: *prepared
    shape: [100, 9, 2]
    file: {url: "{copy}/fertility/fertility_R.dat", folder: hundreds/fertility,
      sha256: de555f4bd22f4be22e5d2331de18c1a86924a4e9c5f6d003861b0ab4f2fd2130}
    splits: {url: "{copy}/fertility/conxuntos_kfold.dat", folder: hundreds/fertility,
      sha256: f9e679b57502b79d766cf71c8b739893dec6eeb184607f5ce127f3c0e5ef5bb8}
    tuning_splits: {url: "{copy}/fertility/conxuntos.dat", folder: hundreds/fertility,
      sha256: b1026771a7d443d608a85ab17f5e02a9ceb88de1a5f21bc326fa2a0bbb9cb3a1}
  hundreds/flags:
    <<: *prepared
    shape: [194, 28, 8]
    file: {url: "{copy}/flags/flags_R.dat", folder: hundreds/flags,
      sha256: 5404d847f5ee91e4d250ad86301f229930ca873a16cd42ca73e813deb3b593d8}
    splits: {url: "{copy}/flags/conxuntos_kfold.dat", folder: hundreds/flags,
      sha256: bcf6226e9fd53ddd718fafb9c86a858865d90d1381e83ad1a2b969b4349ac6bd}
    tuning_splits: {url: "{copy}/flags/conxuntos.dat", folder: hundreds/flags,
      sha256: 7265c567d208e082d4958ade261cf37d1926ee1553f6dd285d75238cfd5009ae}
  hundreds/glass:
    <<: *prepared
    shape: [214, 9, 6]
    file: {url: "{copy}/glass/glass_R.dat", folder: hundreds/glass,
      sha256: 1ea3c7d6020c34d68dc08c1ad9892ec051cd0c2926c7dc15a89e037bcac5bb03}
    splits: {url: "{copy}/glass/conxuntos_kfold.dat", folder: hundreds/glass,
      sha256: 49ad81519619eaed31e1184ea65deada177c9995be54a3c30c9d58620fcb73e0}
    tuning_splits: {url: "{copy}/glass/conxuntos.dat", folder: hundreds/glass,
      sha256: 57e4617c437f9998d2e29506a43b895bd2d681d9cda61f4b47936031dc23129c}
  hundreds/haberman-survival:
    <<: *prepared
    shape: [306, 3, 2]
    file: {url: "{copy}/haberman-survival/haberman-survival_R.dat", folder: hundreds/haberman-survival,
      sha256: 8ac680f425e957b5228762184ef351c822d72c97d2c576aa9333c2eabe850cba}
    splits: {url: "{copy}/haberman-survival/conxuntos_kfold.dat", folder: hundreds/haberman-survival,
      sha256: ba1cb3ead46f905c40281a240e1c047b429ef3aad6d63203a328dfb8fc6a22cb}
    tuning_splits: {url: "{copy}/haberman-survival/conxuntos.dat", folder: hundreds/haberman-survival,
      sha256: dffa45757a0fc6683f0d1e6706fe74bb7b7cbb4d7ec33e35cbb7cba4204f20a1}
  hundreds/heart-cleveland:
    <<: *prepared
    shape: [303, 13, 5]
    file: {url: "{copy}/heart-cleveland/heart-cleveland_R.dat", folder: hundreds/heart-cleveland,
      sha256: 05325a5f83b0477b69fe90f062a48d751dcbab8ae8b4f244a17df655ba05813c}
    splits: {url: "{copy}/heart-cleveland/conxuntos_kfold.dat", folder: hundreds/heart-cleveland,
      sha256: b0997b32c48457b2b98f1b8e5a8b117bb10301c30d22d39a730e1d143c4a4f05}
    tuning_splits: {url: "{copy}/heart-cleveland/conxuntos.dat", folder: hundreds/heart-cleveland,
      sha256: 1a48a0cae22bfc9547946783052c76d9d4e9b86d2580696051e24a6bf6442d43}
  hundreds/heart-hungarian:
    <<: *prepared
    shape: [294, 12, 2]
    file: {url: "{copy}/heart-hungarian/heart-hungarian_R.dat", folder: hundreds/heart-hungarian,
      sha256: 5176fb25675f831a552974c09430c6eb778b8ce130c6ec3f25c8ff4a28964fd3}
    splits: {url: "{copy}/heart-hungarian/conxuntos_kfold.dat", folder: hundreds/heart-hungarian,
      sha256: 14d80a633e142eac3b64370d91d9cbf657bf93ff4101095b96b040b432e37871}
    tuning_splits: {url: "{copy}/heart-hungarian/conxuntos.dat", folder: hundreds/heart-hungarian,
      sha256: a1ffeedd71eac300ff0ad102d4f0c7dd993b05f7d585e3e6060fc8eb518e8040}
  hundreds/heart-switzerland:
    <<: *prepared
    shape: [123, 12, 5]
    file: {url: "{copy}/heart-switzerland/heart-switzerland_R.dat", folder: hundreds/heart-switzerland,
      sha256: cb8b5a18aa02ccf36e335e12bfb50b672055c4a3c872dfa637aa6f5e5e3736ae}
    splits: {url: "{copy}/heart-switzerland/conxuntos_kfold.dat", folder: hundreds/heart-switzerland,
      sha256: 8ad8e59cfa92ab090b5d639b23752e7413959f36cd194b85ea4cab5dc87d30b2}
    tuning_splits: {url: "{copy}/heart-switzerland/conxuntos.dat", folder: hundreds/heart-switzerland,
      sha256: 594276a06cf0a207d173bc4daca22c089e925efd4a5fe57a5b50bec7b73e803a}
  hundreds/heart-va:
    <<: *prepared
    shape: [200, 12, 5]
    file: {url: "{copy}/heart-va/heart-va_R.dat", folder: hundreds/heart-va,
      sha256: 7da2263399edfa48e6cd5abbf79896b927f0fd66189249586a7b1c98c2af5cd1}
    splits: {url: "{copy}/heart-va/conxuntos_kfold.dat", folder: hundreds/heart-va,
      sha256: f23e7eb6efcbed1f6352a3dd9a443c8dd552c6c42d5826eeea196cf9df557d82}
    tuning_splits: {url: "{copy}/heart-va/conxuntos.dat", folder: hundreds/heart-va,
      sha256: d491337d35d968e102cf5706f13ed5bb673ab084b9865b9ed7e651ee7019683d}
  hundreds/hepatitis:
    <<: *prepared
    shape: [155, 19, 2]
    file: {url: "{copy}/hepatitis/hepatitis_R.dat", folder: hundreds/hepatitis,
      sha256: e05e0f3f40b16dd97efa83306c76afe37809e061c1882ebe627979808fbf148e}
    splits: {url: "{copy}/hepatitis/conxuntos_kfold.dat", folder: hundreds/hepatitis,
      sha256: dfaebd023feaee124c97ef39cc6e7c057d08ff8df16d1a438e46779aef0342d3}
    tuning_splits: {url: "{copy}/hepatitis/conxuntos.dat", folder: hundreds/hepatitis,
      sha256: 8e0856198192f6a4c370b5c2966a8877971efa80cc6b81c34f45f7ce0e77f7ce}
  hundreds/ilpd-indian-liver:
    <<: *prepared
    shape: [583, 9, 2]
    file: {url: "{copy}/ilpd-indian-liver/ilpd-indian-liver_R.dat", folder: hundreds/ilpd-indian-liver,
      sha256: ad68168b37e5e7998146f292471461b03835462cc6c82d3f02fc3488216fa3f8}
    splits: {url: "{copy}/ilpd-indian-liver/conxuntos_kfold.dat", folder: hundreds/ilpd-indian-liver,
      sha256: 8443e6b4f4ebe15afbf1ffc77578bf74a5c3ff0089807b0fa31c5d300a7464af}
    tuning_splits: {url: "{copy}/ilpd-indian-liver/conxuntos.dat", folder: hundreds/ilpd-indian-liver,
      sha256: 3984213e9c6908976b6a70da6dc45d45cf2fb92b917a1b088e1608188d265613}
  hundreds/ionosphere:
    <<: *prepared
    shape: [351, 33, 2]
    file: {url: "{copy}/ionosphere/ionosphere_R.dat", folder: hundreds/ionosphere,
      sha256: 831a37f79fbf84cfe40632145280ac905523a4f7d7d2624baaa7d7b571c67815}
    splits: {url: "{copy}/ionosphere/conxuntos_kfold.dat", folder: hundreds/ionosphere,
      sha256: a07922ae32a86ed90666a71d0cdae9fb8a031c2e5b8419da1830413ebfb6d136}
    tuning_splits: {url: "{copy}/ionosphere/conxuntos.dat", folder: hundreds/ionosphere,
      sha256: a477b482428c0972ea0b1d57ff614c9539f46160de4dce55cfa8e077666dfb80}
  hundreds/iris:
    <<: *prepared
    shape: [150, 4, 3]
    file: {url: "{copy}/iris/iris_R.dat", folder: hundreds/iris,
      sha256: e7ee9f30717b691ca9381252610e271dda1f1e096e1ecad1399af9771c03b999}
    splits: {url: "{copy}/iris/conxuntos_kfold.dat", folder: hundreds/iris,
      sha256: d2a7ec2a6f9d82f74292a0b5571234022847ee5084f9adba4d718d861b3a0742}
    tuning_splits: {url: "{copy}/iris/conxuntos.dat", folder: hundreds/iris,
      sha256: 2c3db2cf6e641409225c46c05767457a84f44135745f403e3f3e0bce0a0177c1}
  hundreds/led-display:
    <<: *prepared
    shape: [1000, 7, 10]
    file: {url: "{copy}/led-display/led-display_R.dat", folder: hundreds/led-display,
      sha256: f71a4a65dc0366426f843a6287fced3bc69cf33ea420d2d63404aae7f20d6f35}
    splits: {url: "{copy}/led-display/conxuntos_kfold.dat", folder: hundreds/led-display,
      sha256: 0f6b9aa876ec941af1e0726087e9ef61acbe842f660c158ece67be7e88c889c8}
    tuning_splits: {url: "{copy}/led-display/conxuntos.dat", folder: hundreds/led-display,
      sha256: 02d5ae150e119d8d8915f3e6109c3fd1a3738d161a402392ba4b2e5d57667003}
  hundreds/lenses:
    <<: *prepared
    shape: [24, 4, 3]
    file: {url: "{copy}/lenses/lenses_R.dat", folder: hundreds/lenses,
      sha256: e1917d02c3c93275c4550e4e9275e90ad6a8e5af356d637ca44d794687872248}
    splits: {url: "{copy}/lenses/conxuntos_kfold.dat", folder: hundreds/lenses,
      sha256: 1bc1fd751a6ba07b18026aade4b919ae6473f3d6bc41a04cca0b35b8f9c46d37}
    tuning_splits: {url: "{copy}/lenses/conxuntos.dat", folder: hundreds/lenses,
      sha256: d93a8cbfcb0fd8c9c52d400504036c2b638c3ed2bddf8b82785724c3b36ba814}
  hundreds/letter:
    <<: *prepared
    shape: [20000, 16, 26]
    file: {url: "{copy}/letter/letter_R.dat", folder: hundreds/letter,
      sha256: f4addcd14a98b3245a904611f522c226d3a785d87fcd065106106d576da8c852}
    splits: {url: "{copy}/letter/conxuntos_kfold.dat", folder: hundreds/letter,
      sha256: 96da84e47ed26578437dd1b4568011d196914d94beeeb9b74b6c901245f9ba50}
    tuning_splits: {url: "{copy}/letter/conxuntos.dat", folder: hundreds/letter,
      sha256: 08c52b3e669bf056f37168839632cfa6e507f27c519ca04b123946990499d659}
  hundreds/libras:
    <<: *prepared
    shape: [360, 90, 15]
    file: {url: "{copy}/libras/libras_R.dat", folder: hundreds/libras,
      sha256: eba5af57863cdf0667baa6db964b7f27f4699d30fa4b27d88810747ca2744013}
    splits: {url: "{copy}/libras/conxuntos_kfold.dat", folder: hundreds/libras,
      sha256: b5f49400726c31683d0b0c30022775834a55d2f7f21904355db82b0489a5cc04}
    tuning_splits: {url: "{copy}/libras/conxuntos.dat", folder: hundreds/libras,
      sha256: 8860c6bb64650ecfd49f39979d29ea32a8afb6c35073b82672319c3f49116d76}
  hundreds/low-res-spect:
    <<: *prepared
    shape: [531, 100, 9]
    file: {url: "{copy}/low-res-spect/low-res-spect_R.dat", folder: hundreds/low-res-spect,
      sha256: 08c38dd17869260370ac875876c6f5ef545429ce3211dd16cf0e10079a30c00d}
    splits: {url: "{copy}/low-res-spect/conxuntos_kfold.dat", folder: hundreds/low-res-spect,
      sha256: 6b0bbbcc82414150af548deb9872dc0151a2b4b9842fbff8ec164f8d0ddb6d79}
    tuning_splits: {url: "{copy}/low-res-spect/conxuntos.dat", folder: hundreds/low-res-spect,
      sha256: 69375602b78eed2f236225ed85eb8c5a955b6124a7ccfe25d1f90fcb9df0e268}
  hundreds/lung-cancer:
    <<: *prepared
    shape: [32, 56, 3]
    file: {url: "{copy}/lung-cancer/lung-cancer_R.dat", folder: hundreds/lung-cancer,
      sha256: dcfad1175d77d79450573f847f501769ae0cd5d875c0fbd6fed358ff5341f97b}
    splits: {url: "{copy}/lung-cancer/conxuntos_kfold.dat", folder: hundreds/lung-cancer,
      sha256: 308cd5e1d0d25b8482dcfeadb01680833b2fc6341550ff63fac0511b581d0d29}
    tuning_splits: {url: "{copy}/lung-cancer/conxuntos.dat", folder: hundreds/lung-cancer,
      sha256: c07b1ef557d9e441b68d8bafe98f6c0da8e23e150c25b3d23ce1bc30e598d9b5}
  hundreds/lymphography:
    <<: *prepared
    shape: [148, 18, 4]
    file: {url: "{copy}/lymphography/lymphography_R.dat", folder: hundreds/lymphography,
      sha256: 5968b1c4ff5b2526c2359ef5d807613de8f4d32251a2143f2fab0ad7a1f9078d}
    splits: {url: "{copy}/lymphography/conxuntos_kfold.dat", folder: hundreds/lymphography,
      sha256: 07f5626b30f335cd9a0f5d8ddfb8f3055475aa90a264f1e9e0fee378862bb531}
    tuning_splits: {url: "{copy}/lymphography/conxuntos.dat", folder: hundreds/lymphography,
      sha256: 3bf4d67a0ec06fdb9529849431b8c82dbe2e0767f751cb40966cc04d51c3da78}
  hundreds/magic:
    <<: *prepared
    shape: [19020, 10, 2]
    file: {url: "{copy}/magic/magic_R.dat", folder: hundreds/magic,
      sha256: 814c74a896b7c95a3191daaab2bd09953c95597bc659cfb86208afc78031f2fb}
    splits: {url: "{copy}/magic/conxuntos_kfold.dat", folder: hundreds/magic,
      sha256: fd4d569f109c6413680e6da62c536fd84850402de47164ceb713de53cbdde634}
    tuning_splits: {url: "{copy}/magic/conxuntos.dat", folder: hundreds/magic,
      sha256: cd365d4b053f800890cfbe6c20e2458d1a734e9b73dc2413055e32d584c38812}
  hundreds/mammographic:
    <<: *prepared
    shape: [961, 5, 2]
    file: {url: "{copy}/mammographic/mammographic_R.dat", folder: hundreds/mammographic,
      sha256: a75af0c3eeeba0b3ebf5ec423cee56ff26ba07ace8b2e0ab390d2491e4d73555}
    splits: {url: "{copy}/mammographic/conxuntos_kfold.dat", folder: hundreds/mammographic,
      sha256: 193aa01598c7c9f05f41b9b1904ea2e4a468fc9d1fb087bb97fc4c2633eb8f7b}
    tuning_splits: {url: "{copy}/mammographic/conxuntos.dat", folder: hundreds/mammographic,
      sha256: 47131cc01182f507e4745c933d0f10b19381d7c764cd76b98ad1c25b9d0205e3}
  hundreds/molec-biol-promoter:
    <<: *prepared
    shape: [106, 57, 2]
    file: {url: "{copy}/molec-biol-promoter/molec-biol-promoter_R.dat", folder: hundreds/molec-biol-promoter,
      sha256: 16b565bf989e28a4fc9d4727631e1dffcc1bd34f97c62c7ddc5f04874ce8b4ea}
    splits: {url: "{copy}/molec-biol-promoter/conxuntos_kfold.dat", folder: hundreds/molec-biol-promoter,
      sha256: 4be4910e5ab7f6399bf32f13e76b3a94f9828e059b238b1ed6f15633f420ec66}
    tuning_splits: {url: "{copy}/molec-biol-promoter/conxuntos.dat", folder: hundreds/molec-biol-promoter,
      sha256: 33ffc575c867774203293d6a7d66e6e8fd605735058ad2922b52649a184b9082}
  hundreds/molec-biol-splice:
    <<: *prepared
    shape: [3190, 60, 3]
    file: {url: "{copy}/molec-biol-splice/molec-biol-splice_R.dat", folder: hundreds/molec-biol-splice,
      sha256: 764934942dde5cea4f9cebd7a544640e72062ce64d884fa027a131bee2c84e23}
    splits: {url: "{copy}/molec-biol-splice/conxuntos_kfold.dat", folder: hundreds/molec-biol-splice,
      sha256: 608c0b4c162866de3058a02c7370d5d840cab90dbf95e491fd82314d69163de8}
    tuning_splits: {url: "{copy}/molec-biol-splice/conxuntos.dat", folder: hundreds/molec-biol-splice,
      sha256: 5acb307d3eee1d8fe62058224aceb02b358a8dadc6d41f23edb07d2ddecdf3e6}
  hundreds/mushroom:
    <<: *prepared
    shape: [8124, 21, 2]
    file: {url: "{copy}/mushroom/mushroom_R.dat", folder: hundreds/mushroom,
      sha256: 410eda00a5acc07658b551118bd32956860c8fea9b2170c262cf55a0fdfaed67}
    splits: {url: "{copy}/mushroom/conxuntos_kfold.dat", folder: hundreds/mushroom,
      sha256: 9e502d583f0c07e467a2d84897f6f27f3d313e4a168c7bdb212be0eb6d75dcda}
    tuning_splits: {url: "{copy}/mushroom/conxuntos.dat", folder: hundreds/mushroom,
      sha256: 66f2cf7f8f07a280d499135dbc13ac9855d010fd829594bf879b2226fd0f5bff}
  hundreds/musk-1:
    <<: *prepared
    shape: [476, 166, 2]
    file: {url: "{copy}/musk-1/musk-1_R.dat", folder: hundreds/musk-1,
      sha256: 88816fddce4fd3f753538727cd1ba812359a044e25b4422c89997af50940e54b}
    splits: {url: "{copy}/musk-1/conxuntos_kfold.dat", folder: hundreds/musk-1,
      sha256: c05d422e6e1a0271d1a2c5ef65fcee596b70121e180a15ca2c10c1686e8f6011}
    tuning_splits: {url: "{copy}/musk-1/conxuntos.dat", folder: hundreds/musk-1,
      sha256: 128d320e5cac7b569576f0722fd9acd2f18b0ecb7625eca229162ba0dfbcc5aa}
  hundreds/nursery:
    <<: *prepared
    shape: [12960, 8, 5]
    file: {url: "{copy}/nursery/nursery_R.dat", folder: hundreds/nursery,
      sha256: f164dfb3eed7d8933341a18566cc6cfa114474ad6ebdac82d0831bfc1fdc7556}
    splits: {url: "{copy}/nursery/conxuntos_kfold.dat", folder: hundreds/nursery,
      sha256: 69593714e40075023d521ac82ca1f7e1f85ea5316fc7572273c7d5e673e85f39}
    tuning_splits: {url: "{copy}/nursery/conxuntos.dat", folder: hundreds/nursery,
      sha256: 7fc48df0c730e7e8df09a6262fda6957bee4896c4c70c8b788635858a2f5c236}
  hundreds/oocytes_merluccius_nucleus_4d:
    <<: *prepared
    shape: [1022, 41, 2]
    file: {url: "{copy}/oocytes_merluccius_nucleus_4d/oocytes_merluccius_nucleus_4d_R.dat", folder: hundreds/oocytes_merluccius_nucleus_4d,
      sha256: d69d1cf16977a02cf49acf1f16721a3a2848b32ab5d669e2a44402f65990d778}
    splits: {url: "{copy}/oocytes_merluccius_nucleus_4d/conxuntos_kfold.dat", folder: hundreds/oocytes_merluccius_nucleus_4d,
      sha256: 154197754feba8e4c253a4f9a5d18634a0b919f622fec382c3263906a62f4f89}
    tuning_splits: {url: "{copy}/oocytes_merluccius_nucleus_4d/conxuntos.dat", folder: hundreds/oocytes_merluccius_nucleus_4d,
      sha256: ee8437ed3bfa8418e18a1207a10ef147a872dc08a0c8f1eae84f9fb3abcab8e1}
  hundreds/oocytes_merluccius_states_2f:
    <<: *prepared
    shape: [1022, 25, 3]
    file: {url: "{copy}/oocytes_merluccius_states_2f/oocytes_merluccius_states_2f_R.dat", folder: hundreds/oocytes_merluccius_states_2f,
      sha256: f6591f52fff0f75323d5042784dfd7a0e328105a76d371cb58d420bc05571830}
    splits: {url: "{copy}/oocytes_merluccius_states_2f/conxuntos_kfold.dat", folder: hundreds/oocytes_merluccius_states_2f,
      sha256: fcb62b491b578ca72939b12db15351dcbd905963c03ac93219e3d07380c6a879}
    tuning_splits: {url: "{copy}/oocytes_merluccius_states_2f/conxuntos.dat", folder: hundreds/oocytes_merluccius_states_2f,
      sha256: d84ed8bd130795f9a46dc4f05cd0e4472b22aff2809149656d1f0c5e7561ea8f}
  hundreds/oocytes_trisopterus_nucleus_2f:
    <<: *prepared
    shape: [912, 25, 2]
    file: {url: "{copy}/oocytes_trisopterus_nucleus_2f/oocytes_trisopterus_nucleus_2f_R.dat", folder: hundreds/oocytes_trisopterus_nucleus_2f,
      sha256: 5301fac747e76d12beeb2e7880b73ac234daca57bf6b76f9433e219a4e6f7a3b}
    splits: {url: "{copy}/oocytes_trisopterus_nucleus_2f/conxuntos_kfold.dat", folder: hundreds/oocytes_trisopterus_nucleus_2f,
      sha256: efdbc4673bf39cbc658041e3690d4e328e853dfc686fc8692fe2926397efe6d4}
    tuning_splits: {url: "{copy}/oocytes_trisopterus_nucleus_2f/conxuntos.dat", folder: hundreds/oocytes_trisopterus_nucleus_2f,
      sha256: bbe2af1a71b05e5b88b5093ed26e76b017456162d476f4073ccdd9e25c7f99d1}
  hundreds/oocytes_trisopterus_states_5b:
    <<: *prepared
    shape: [912, 32, 3]
    file: {url: "{copy}/oocytes_trisopterus_states_5b/oocytes_trisopterus_states_5b_R.dat", folder: hundreds/oocytes_trisopterus_states_5b,
      sha256: 363a9c6ec228e401b89b0c02aa1e3a46e2212a62512ae02385295d13aca50de6}
    splits: {url: "{copy}/oocytes_trisopterus_states_5b/conxuntos_kfold.dat", folder: hundreds/oocytes_trisopterus_states_5b,
      sha256: 87bbae8de93540d7c13712d8cfcfe04cdf4d11f9869481cde77a61c207cad4ab}
    tuning_splits: {url: "{copy}/oocytes_trisopterus_states_5b/conxuntos.dat", folder: hundreds/oocytes_trisopterus_states_5b,
      sha256: dc3731524b48a96abd9df184d5baa349830da1990dcb3072f097eb1a9d9b53cb}
  hundreds/ozone:
    <<: *prepared
    shape: [2536, 72, 2]
    file: {url: "{copy}/ozone/ozone_R.dat", folder: hundreds/ozone,
      sha256: 0deee2b4fa9a610666f668c21c2ea260df158c06f279a4d743ea330e1d43ae98}
    splits: {url: "{copy}/ozone/conxuntos_kfold.dat", folder: hundreds/ozone,
      sha256: 8948f60010a5c26774f9fc51a72a60519138c9f83c1b9167fcda581b14536f69}
    tuning_splits: {url: "{copy}/ozone/conxuntos.dat", folder: hundreds/ozone,
      sha256: 06abfb1ffefaf4639ae26835159c9ddf19650af4cab59abbc2a26089e3059080}
  hundreds/page-blocks:
    <<: *prepared
    shape: [5473, 10, 5]
    file: {url: "{copy}/page-blocks/page-blocks_R.dat", folder: hundreds/page-blocks,
      sha256: e4ffdef5f379fa702dab3170ee42b3adf9c20be62318c011c92454d11a10ae11}
    splits: {url: "{copy}/page-blocks/conxuntos_kfold.dat", folder: hundreds/page-blocks,
      sha256: dfe7b06c8c0f6f2cc1d3738d3dddca11c27567ae6814e9da65f0f9f6267436fe}
    tuning_splits: {url: "{copy}/page-blocks/conxuntos.dat", folder: hundreds/page-blocks,
      sha256: cdf8f720e1d92a6caed3e4eadb32804649f19740b734d067ecd305dd83a22494}
  hundreds/parkinsons:
    <<: *prepared
    shape: [195, 22, 2]
    file: {url: "{copy}/parkinsons/parkinsons_R.dat", folder: hundreds/parkinsons,
      sha256: ed0548167f85c0a6fa3bf65d360949decf1e3a731a5fccde4ed4750b823adabd}
    splits: {url: "{copy}/parkinsons/conxuntos_kfold.dat", folder: hundreds/parkinsons,
      sha256: bf72d5185c8756cce2e2169625da8b6ad644f59e1c9699a0a0b039b7a3d6d66a}
    tuning_splits: {url: "{copy}/parkinsons/conxuntos.dat", folder: hundreds/parkinsons,
      sha256: f9d9555eb1450e0397ffa3a6e7b0a15ae9e3c8d80a7f8eea816222b976ddbbae}
  hundreds/pima:
    <<: *prepared
    shape: [768, 8, 2]
    file: {url: "{copy}/pima/pima_R.dat", folder: hundreds/pima,
      sha256: 949a1906bbb6b4e8d07fd034bc59ba53164628d6516aba9f2ce6eb8959da8208}
    splits: {url: "{copy}/pima/conxuntos_kfold.dat", folder: hundreds/pima,
      sha256: 1f2ecbec69bbf62317a4bd5b058730f38d811c34449f2e72d31188476dfcc1b5}
    tuning_splits: {url: "{copy}/pima/conxuntos.dat", folder: hundreds/pima,
      sha256: fe344d27ab68b7522791efe825bc1a1c924aec058ce8c72c07fdc01661d2322f}
  hundreds/pittsburg-bridges-MATERIAL:
    <<: *prepared
    shape: [106, 7, 3]
    file: {url: "{copy}/pittsburg-bridges-MATERIAL/pittsburg-bridges-MATERIAL_R.dat", folder: hundreds/pittsburg-bridges-MATERIAL,
      sha256: 79db56ace3b39d62298e96ed1a26ce545605343425085d5098decdfba9f7f517}
    splits: {url: "{copy}/pittsburg-bridges-MATERIAL/conxuntos_kfold.dat", folder: hundreds/pittsburg-bridges-MATERIAL,
      sha256: ff23b0ec5157884ad1dc02d9e2dc8768bd83fbc52ac0d0df2c982a61df1986f1}
    tuning_splits: {url: "{copy}/pittsburg-bridges-MATERIAL/conxuntos.dat", folder: hundreds/pittsburg-bridges-MATERIAL,
      sha256: 7374bfe273651aa75f3680c29669b56201e5464f63e0a85e0e78a75661ccadbe}
  hundreds/pittsburg-bridges-REL-L:
    <<: *prepared
    shape: [103, 7, 3]
    file: {url: "{copy}/pittsburg-bridges-REL-L/pittsburg-bridges-REL-L_R.dat", folder: hundreds/pittsburg-bridges-REL-L,
      sha256: 95f1f109f8bfa23edd6a833d9f0c1e0d832572039a804af50f56770370e8ab27}
    splits: {url: "{copy}/pittsburg-bridges-REL-L/conxuntos_kfold.dat", folder: hundreds/pittsburg-bridges-REL-L,
      sha256: 6a759205543d6c8b56967dfb50dbadb3d2dfb3025e178f0628fbaba32cd86dc3}
    tuning_splits: {url: "{copy}/pittsburg-bridges-REL-L/conxuntos.dat", folder: hundreds/pittsburg-bridges-REL-L,
      sha256: 57561f7e8370e8d8d26cd108502538a99f6ceb46fba7c1bbc68003cb9429cd57}
  hundreds/pittsburg-bridges-SPAN:
    <<: *prepared
    shape: [92, 7, 3]
    file: {url: "{copy}/pittsburg-bridges-SPAN/pittsburg-bridges-SPAN_R.dat", folder: hundreds/pittsburg-bridges-SPAN,
      sha256: 7badd5910a671b6823a4f274c0040cfccd4ea4fa14c1c33b6fbcfabb591b246a}
    splits: {url: "{copy}/pittsburg-bridges-SPAN/conxuntos_kfold.dat", folder: hundreds/pittsburg-bridges-SPAN,
      sha256: 46cd05f1bce9c6baecc4bb6a28a0a53a38187768f3adeadd2ed24455c9c7fb6d}
    tuning_splits: {url: "{copy}/pittsburg-bridges-SPAN/conxuntos.dat", folder: hundreds/pittsburg-bridges-SPAN,
      sha256: 76904402db52c902fc44c9a897d00818ff7f514d87478b7a88d9ebe50e7d3092}
  hundreds/pittsburg-bridges-T-OR-D:
    <<: *prepared
    shape: [102, 7, 2]
    file: {url: "{copy}/pittsburg-bridges-T-OR-D/pittsburg-bridges-T-OR-D_R.dat", folder: hundreds/pittsburg-bridges-T-OR-D,
      sha256: 9205c1f8a5ed4918ac43ab93fdb458587c7ad0061467d1cca832ffccac8ca6f4}
    splits: {url: "{copy}/pittsburg-bridges-T-OR-D/conxuntos_kfold.dat", folder: hundreds/pittsburg-bridges-T-OR-D,
      sha256: afc4ce1be507d5d31a40c9861f25a363cfbef6f11463dd84e1f3daf390aace05}
    tuning_splits: {url: "{copy}/pittsburg-bridges-T-OR-D/conxuntos.dat", folder: hundreds/pittsburg-bridges-T-OR-D,
      sha256: c751d1de96955818307aa2d88e00e2b007eda2ac5df5b07ffff7801ae596eecd}
  hundreds/pittsburg-bridges-TYPE:
    <<: *prepared
    shape: [105, 7, 6]
    file: {url: "{copy}/pittsburg-bridges-TYPE/pittsburg-bridges-TYPE_R.dat", folder: hundreds/pittsburg-bridges-TYPE,
      sha256: 5ee7c390c7701795f062738ec93d4f247a393ae0050a8c9b49b962fc6ee5a1b2}
    splits: {url: "{copy}/pittsburg-bridges-TYPE/conxuntos_kfold.dat", folder: hundreds/pittsburg-bridges-TYPE,
      sha256: 65c11c5953511e634b55a0ac2b638c4a91cf89bb3a9ab4072b7996fefeeb5b8c}
    tuning_splits: {url: "{copy}/pittsburg-bridges-TYPE/conxuntos.dat", folder: hundreds/pittsburg-bridges-TYPE,
      sha256: 0fb82cb8a7afb1e8d47fbaba99dda5d31328c771abd3977cea3f19db490a88b9}
  hundreds/planning:
    <<: *prepared
    shape: [182, 12, 2]
    file: {url: "{copy}/planning/planning_R.dat", folder: hundreds/planning,
      sha256: d87899e195ffa343993a6b7abea93cea89253ea95655e7f58a96d86c3fd751b5}
    splits: {url: "{copy}/planning/conxuntos_kfold.dat", folder: hundreds/planning,
      sha256: 9f7232139c33ffd0996f4c14c266105a0cab16e48ffe20ef5299dc4c52bda435}
    tuning_splits: {url: "{copy}/planning/conxuntos.dat", folder: hundreds/planning,
      sha256: da7569803d3711ff3730f062b6956d188403462736e3075a77b3226d4cf871cc}
  hundreds/plant-margin:
    <<: *prepared
    shape: [1600, 64, 100]
    file: {url: "{copy}/plant-margin/plant-margin_R.dat", folder: hundreds/plant-margin,
      sha256: dcfba98b171402364c7a332ab7c656034fd4ce994b7ca1bf508be9408abafb50}
    splits: {url: "{copy}/plant-margin/conxuntos_kfold.dat", folder: hundreds/plant-margin,
      sha256: 41c3a281dc63863283b66733855a68a9be0653074a9eeed76f55518d4ad4540d}
    tuning_splits: {url: "{copy}/plant-margin/conxuntos.dat", folder: hundreds/plant-margin,
      sha256: 0d64e4834e66175e3957297ea21b31e982cd3a95ee63959471ecaf6c4181d484}
  hundreds/plant-shape:
    <<: *prepared
    shape: [1600, 64, 100]
    file: {url: "{copy}/plant-shape/plant-shape_R.dat", folder: hundreds/plant-shape,
      sha256: 6392b916dc40781f8bcb24e2b9d527fc35925cfe9e9cb6ef59c2f0c8e236508a}
    splits: {url: "{copy}/plant-shape/conxuntos_kfold.dat", folder: hundreds/plant-shape,
      sha256: a2ec57f07557866d7f70ffe7452a49e9497f9ffd2bfd96fac4b8b534d32000f8}
    tuning_splits: {url: "{copy}/plant-shape/conxuntos.dat", folder: hundreds/plant-shape,
      sha256: c2bd32582bcdf6aeb251348144819e86539b6709c6fb76b2c29c1977013cd4ce}
  hundreds/plant-texture:
    <<: *prepared
    shape: [1599, 64, 100]
    file: {url: "{copy}/plant-texture/plant-texture_R.dat", folder: hundreds/plant-texture,
      sha256: 9cc027f75bc2e2560aa6905e0f261d3c229f26da3cfd15de80544cd11cc56dfb}
    splits: {url: "{copy}/plant-texture/conxuntos_kfold.dat", folder: hundreds/plant-texture,
      sha256: c1d43eb8ddbdc57c5d4fb28081158bceab3daf3913201a11ce9d1c28145378c2}
    tuning_splits: {url: "{copy}/plant-texture/conxuntos.dat", folder: hundreds/plant-texture,
      sha256: 6a639ce95a03d07442066f97a96deb5f90e01dfec99c09180906076f611ca3c0}
  hundreds/post-operative:
    <<: *prepared
    shape: [90, 8, 3]
    file: {url: "{copy}/post-operative/post-operative_R.dat", folder: hundreds/post-operative,
      sha256: 9c2a67c0f367a474adbdda312b3a4fe5655a9a35951f4272e118c37bdd00bf31}
    splits: {url: "{copy}/post-operative/conxuntos_kfold.dat", folder: hundreds/post-operative,
      sha256: 253d63b07d467c6b4ea79a4a53747abc28fe29da79cc018cb67df99dc949e907}
    tuning_splits: {url: "{copy}/post-operative/conxuntos.dat", folder: hundreds/post-operative,
      sha256: ebd247cded8c9c056b507d3f0eb342624399b88425036e5631dd5c000e6b8be3}
  hundreds/primary-tumor:
    <<: *prepared
    shape: [330, 17, 15]
    file: {url: "{copy}/primary-tumor/primary-tumor_R.dat", folder: hundreds/primary-tumor,
      sha256: 59659b65f6a1148b6892b0bc6da2013e8b2159338332724ddf33d790a5a40c1a}
    splits: {url: "{copy}/primary-tumor/conxuntos_kfold.dat", folder: hundreds/primary-tumor,
      sha256: 9d0471d412a592b2a7c93f0678848f4d987613181fdb2a7bd69d618e4269f2ab}
    tuning_splits: {url: "{copy}/primary-tumor/conxuntos.dat", folder: hundreds/primary-tumor,
      sha256: bc51e65a16c0c1b76b2c0232a9c37475718cd322ea3f184166da6f021ca81c59}
  hundreds/ringnorm:
    <<: *prepared
    shape: [7400, 20, 2]
    file: {url: "{copy}/ringnorm/ringnorm_R.dat", folder: hundreds/ringnorm,
      sha256: 1a48618fc442762c85fabe090f5b36c721aef5fb13dae07bb6b16466f664e88b}
    splits: {url: "{copy}/ringnorm/conxuntos_kfold.dat", folder: hundreds/ringnorm,
      sha256: 6f8cdddd89a9d8c89ca1b9c92648494326b8cce6034d9b36c46af5a33f56f24e}
    tuning_splits: {url: "{copy}/ringnorm/conxuntos.dat", folder: hundreds/ringnorm,
      sha256: 80df226d0e1950e6efb8e8b0e7f0f25e598ebd333dea02881114c4302603a59e}
  hundreds/seeds:
    <<: *prepared
    shape: [210, 7, 3]
    file: {url: "{copy}/seeds/seeds_R.dat", folder: hundreds/seeds,
      sha256: 74e998ae7bb0dc3e50ed29f623a3846f5c99b3b7cafdb08cd297d183d2bee74b}
    splits: {url: "{copy}/seeds/conxuntos_kfold.dat", folder: hundreds/seeds,
      sha256: 693f1d12859b10d33cff30f4c1f9a6b1fd6bb18a44caabc0dbe613086ee3e402}
    tuning_splits: {url: "{copy}/seeds/conxuntos.dat", folder: hundreds/seeds,
      sha256: 146e7611d54a2a9cbdd6efc960d4e3bbffad988dd7fb8dd3b75e88a672791dcb}
  hundreds/semeion:
    <<: *prepared
    shape: [1593, 256, 10]
    file: {url: "{copy}/semeion/semeion_R.dat", folder: hundreds/semeion,
      sha256: 7ee9e6796881a69df5f0179abff332fd7cb7501c611bef375bf9c370a04a7eb9}
    splits: {url: "{copy}/semeion/conxuntos_kfold.dat", folder: hundreds/semeion,
      sha256: 44f31dd5f0b80a65306639997ecc9f07bb952cb2cebb17e3b2e009ccc5d41473}
    tuning_splits: {url: "{copy}/semeion/conxuntos.dat", folder: hundreds/semeion,
      sha256: 3534d51357c1ee378aecbafa9c1fa12ae9ab46c509dfd439414b3d8e7f6bea2c}
  hundreds/spambase:
    <<: *prepared
    shape: [4601, 57, 2]
    file: {url: "{copy}/spambase/spambase_R.dat", folder: hundreds/spambase,
      sha256: f0a4ea19abd02cbfccb07621ba5cc2b199fd20f5d1b7db808f614afd489baaab}
    splits: {url: "{copy}/spambase/conxuntos_kfold.dat", folder: hundreds/spambase,
      sha256: 16fe52bd614565971678fc9ffb4e5955497a83c33ac328481b236dfb8994ed62}
    tuning_splits: {url: "{copy}/spambase/conxuntos.dat", folder: hundreds/spambase,
      sha256: 56ca8c23f4c66b95610aec9ce6079af420b26f288a1825ffa49aa6ead2d5793e}
  hundreds/statlog-australian-credit:
    <<: *prepared
    shape: [690, 14, 2]
    file: {url: "{copy}/statlog-australian-credit/statlog-australian-credit_R.dat", folder: hundreds/statlog-australian-credit,
      sha256: 730be65f0bd98bf7f5179fc2d03bac9fe5abeafa5fb16eaa775594d8dfc9d43d}
    splits: {url: "{copy}/statlog-australian-credit/conxuntos_kfold.dat", folder: hundreds/statlog-australian-credit,
      sha256: 6bb9a1ca11de2658f7191c1b899c09f13aa87f606975f99b98099479a2ad7747}
    tuning_splits: {url: "{copy}/statlog-australian-credit/conxuntos.dat", folder: hundreds/statlog-australian-credit,
      sha256: 2fda9f4500041409768626f8554fa95642dbc660d6360dda983bd51d894d0703}
  hundreds/statlog-german-credit:
    <<: *prepared
    shape: [1000, 24, 2]
    file: {url: "{copy}/statlog-german-credit/statlog-german-credit_R.dat", folder: hundreds/statlog-german-credit,
      sha256: 8871133780bdff57898441562dfd749d4b21d5742757532523c494a7250b015f}
    splits: {url: "{copy}/statlog-german-credit/conxuntos_kfold.dat", folder: hundreds/statlog-german-credit,
      sha256: 2a9bf58328a984d6d774a6f370825f9e4699b7722bc1d10041b9a72a33f572e1}
    tuning_splits: {url: "{copy}/statlog-german-credit/conxuntos.dat", folder: hundreds/statlog-german-credit,
      sha256: 5b103ad700750e1dc941cead5498f162bc45c8ca1046d68d18dc1e34e509b87a}
  hundreds/statlog-heart:
    <<: *prepared
    shape: [270, 13, 2]
    file: {url: "{copy}/statlog-heart/statlog-heart_R.dat", folder: hundreds/statlog-heart,
      sha256: d9aeb311b7d88192c74dcec19ca7ef6e58551dae5e3174093e042f56b8e896c3}
    splits: {url: "{copy}/statlog-heart/conxuntos_kfold.dat", folder: hundreds/statlog-heart,
      sha256: 2440369251d6c76f7ac5a850d82ac2171bfc63f0b0808b31aa8aa97c1d4cd190}
    tuning_splits: {url: "{copy}/statlog-heart/conxuntos.dat", folder: hundreds/statlog-heart,
      sha256: 1f5f1a7d0671b00d765dd09df441d7bfe450fbd7cfa913be0814a6798d691a2d}
  hundreds/statlog-image:
    <<: *prepared
    shape: [2310, 18, 7]
    file: {url: "{copy}/statlog-image/statlog-image_R.dat", folder: hundreds/statlog-image,
      sha256: 9839fabc9666c1d300b2457726ff3ac8084fea09f3447118247f514f4653aaf5}
    splits: {url: "{copy}/statlog-image/conxuntos_kfold.dat", folder: hundreds/statlog-image,
      sha256: bde68b331b3888cddb84c89ea5e41e64005670c565658a42ebef7be5dc11e908}
    tuning_splits: {url: "{copy}/statlog-image/conxuntos.dat", folder: hundreds/statlog-image,
      sha256: 75749a1dab5118aeeb750e6551691fabd0b5143248c89e91c95df91d25ac9022}
  hundreds/statlog-vehicle:
    <<: *prepared
    shape: [846, 18, 4]
    file: {url: "{copy}/statlog-vehicle/statlog-vehicle_R.dat", folder: hundreds/statlog-vehicle,
      sha256: fda1e09a4d4324cee29a972676a8b8ce4d5f0a376a0b674a6198908b9101836a}
    splits: {url: "{copy}/statlog-vehicle/conxuntos_kfold.dat", folder: hundreds/statlog-vehicle,
      sha256: d8201048562b6f2fb1f45c9cc8a22a0a75a756073fd6d5cb9da3f2db8e0c626f}
    tuning_splits: {url: "{copy}/statlog-vehicle/conxuntos.dat", folder: hundreds/statlog-vehicle,
      sha256: 8f84e30dae72b4c8379a7d676e53b2b6024837848f649400a7dd09c5eeee54b1}
  hundreds/steel-plates:
    <<: *prepared
    shape: [1941, 27, 7]
    file: {url: "{copy}/steel-plates/steel-plates_R.dat", folder: hundreds/steel-plates,
      sha256: 46c3c4274d66579c8e33bcfaeda1f1d81eb916ee2cd18674714e65e2cbc5f371}
    splits: {url: "{copy}/steel-plates/conxuntos_kfold.dat", folder: hundreds/steel-plates,
      sha256: a14eede8c85bc9204bc0179c07034a3f672ee4d421aec05299456b0eb1bb5034}
    tuning_splits: {url: "{copy}/steel-plates/conxuntos.dat", folder: hundreds/steel-plates,
      sha256: 6d9c9a6e58d569cc42da1eaacb23e7ac85fc5bbca9ab456dd09f0ccb2c4afb05}
  hundreds/synthetic-control:
    <<: *prepared
    shape: [600, 60, 6]
    file: {url: "{copy}/synthetic-control/synthetic-control_R.dat", folder: hundreds/synthetic-control,
      sha256: 952e0177c87e3f4388252119ac8a8c0169036d8a2c7ecc5f6576fa944fa728a9}
    splits: {url: "{copy}/synthetic-control/conxuntos_kfold.dat", folder: hundreds/synthetic-control,
      sha256: db8a740cc78b59febc49e88f4851b8f7ade6a2a09121c08c0e13e6022ee24381}
    tuning_splits: {url: "{copy}/synthetic-control/conxuntos.dat", folder: hundreds/synthetic-control,
      sha256: 5b65a8a565e8f0a40fc5120b6eacc03fc5e0ff83ebb82c55c74435d62e1f1036}
  hundreds/teaching:
    <<: *prepared
    shape: [151, 5, 3]
    file: {url: "{copy}/teaching/teaching_R.dat", folder: hundreds/teaching,
      sha256: 5c787fe331f5b928581553eaf0b670a0303a9b1424b546badf447149de9538b1}
    splits: {url: "{copy}/teaching/conxuntos_kfold.dat", folder: hundreds/teaching,
      sha256: 4584c15b78fb9dcd3801eef8c6a565a47201b730f62387bd80e7ca51b7b61fef}
    tuning_splits: {url: "{copy}/teaching/conxuntos.dat", folder: hundreds/teaching,
      sha256: 0a6dfd0477ae874ed1bbb8901d0eda94433a3acd5581717db20acea50198d2b7}
  hundreds/tic-tac-toe:
    <<: *prepared
    shape: [958, 9, 2]
    file: {url: "{copy}/tic-tac-toe/tic-tac-toe_R.dat", folder: hundreds/tic-tac-toe,
      sha256: 214a569f940db1ad9e8b86ebe5e5b32ba4599ea54d3dea8c3e598f1c3dc269af}
    splits: {url: "{copy}/tic-tac-toe/conxuntos_kfold.dat", folder: hundreds/tic-tac-toe,
      sha256: 069662f82e079418ce36278379f9048106cbe197513b67dc319526ecb8ec1c1b}
    tuning_splits: {url: "{copy}/tic-tac-toe/conxuntos.dat", folder: hundreds/tic-tac-toe,
      sha256: 29798061acde5cf12e605eaac54f79051339cbba84b45ea8c931b9b0df567ac2}
  hundreds/titanic:
    <<: *prepared
    shape: [2201, 3, 2]
    file: {url: "{copy}/titanic/titanic_R.dat", folder: hundreds/titanic,
      sha256: e36ade82f57ebb8be44999193e0ed2e2f6f4256cf6aec5a6feeaf9deb513745f}
    splits: {url: "{copy}/titanic/conxuntos_kfold.dat", folder: hundreds/titanic,
      sha256: 0c7fafe71103bd74025aaf41a35c53d3754f14a1656f76c85737f11098b1aac6}
    tuning_splits: {url: "{copy}/titanic/conxuntos.dat", folder: hundreds/titanic,
      sha256: 75c80df05f86546cf2da42627d20c4279b7321c4ea5a10baff0fbf0de82f658e}
  hundreds/trains:
    <<: *prepared
    shape: [10, 29, 2]
    file: {url: "{copy}/trains/trains_R.dat", folder: hundreds/trains,
      sha256: d9a8f6328340552ba0f708d2daee14f47603af07ff320ac84ad0c0e4b7a56fb2}
    splits: {url: "{copy}/trains/conxuntos_kfold.dat", folder: hundreds/trains,
      sha256: 23cdb94b31fc260a4fd538715e6bffa7152d400f9b5753d20139cc660d1da6d1}
    tuning_splits: {url: "{copy}/trains/conxuntos.dat", folder: hundreds/trains,
      sha256: ead96dd4654a16e05c91ffc445937e762562f5fd1d085c43405f616f06632e85}
  hundreds/twonorm:
    <<: *prepared
    shape: [7400, 20, 2]
    file: {url: "{copy}/twonorm/twonorm_R.dat", folder: hundreds/twonorm,
      sha256: b65d93f12411f5355ad1ad67f2530ac75e1b7986a55da9284319b54713639833}
    splits: {url: "{copy}/twonorm/conxuntos_kfold.dat", folder: hundreds/twonorm,
      sha256: 499586bc54dd3efa3849c867ad5b3d458806a618e803a7c79b89945e95c342cc}
    tuning_splits: {url: "{copy}/twonorm/conxuntos.dat", folder: hundreds/twonorm,
      sha256: 8194bcc55d11bba306158d4d87df2f429d8ab69dd35f650b32f5255b6f46908b}
  hundreds/vertebral-column-2clases:
    <<: *prepared
    shape: [310, 6, 2]
    file: {url: "{copy}/vertebral-column-2clases/vertebral-column-2clases_R.dat", folder: hundreds/vertebral-column-2clases,
      sha256: 5db69d53399f1eff6ee2a6e2211582d6df7875fe983026a3449e4861dec32ca2}
    splits: {url: "{copy}/vertebral-column-2clases/conxuntos_kfold.dat", folder: hundreds/vertebral-column-2clases,
      sha256: 87a47a30e67ea5d250c6d70c13141855b7f6006e9fc1595f51b32d3835500ebb}
    tuning_splits: {url: "{copy}/vertebral-column-2clases/conxuntos.dat", folder: hundreds/vertebral-column-2clases,
      sha256: 039e7cfa1f7212b60fb41d8f3da3cfe92c43744bc8e066cfad41efb31d8912c6}
  hundreds/vertebral-column-3clases:
    <<: *prepared
    shape: [310, 6, 3]
    file: {url: "{copy}/vertebral-column-3clases/vertebral-column-3clases_R.dat", folder: hundreds/vertebral-column-3clases,
      sha256: 63e8005af43c115e2eb64b0a5e8a0278728510e17ef167d39dac5e3aea3c8f0e}
    splits: {url: "{copy}/vertebral-column-3clases/conxuntos_kfold.dat", folder: hundreds/vertebral-column-3clases,
      sha256: d95e7bbc51afc7e8be55def56c2ef4268c2fcc3515138fac83c5984588759b6d}
    tuning_splits: {url: "{copy}/vertebral-column-3clases/conxuntos.dat", folder: hundreds/vertebral-column-3clases,
      sha256: 6f22ea28fbad751649ce0d05ab106508536062329dde5702afe6e7a36a466de0}
  hundreds/wall-following:
    <<: *prepared
    shape: [5456, 24, 4]
    file: {url: "{copy}/wall-following/wall-following_R.dat", folder: hundreds/wall-following,
      sha256: d940fd12a08eb9d9302b5e3b5dbd6c882df80e3b928ba90e864988c0a0670e8c}
    splits: {url: "{copy}/wall-following/conxuntos_kfold.dat", folder: hundreds/wall-following,
      sha256: 080bdc1155a1f801751146e746923e1b55cff26b4b7d20c1c1a9366b29d6b7b3}
    tuning_splits: {url: "{copy}/wall-following/conxuntos.dat", folder: hundreds/wall-following,
      sha256: aeecda3d0c050cf590f0f0554fd7969814c5b2956693c51f16d8952e327e3194}
  hundreds/waveform:
    <<: *prepared
    shape: [5000, 21, 3]
    file: {url: "{copy}/waveform/waveform_R.dat", folder: hundreds/waveform,
      sha256: 6d4cdad109993c7740a8a8ab8c74e35be77d60beb78c332ac7e86f92f50cd94c}
    splits: {url: "{copy}/waveform/conxuntos_kfold.dat", folder: hundreds/waveform,
      sha256: 321e139dbfe3090643834bf1f3a7810fd27d3cf5ba3f8cd232467dcd9b25939a}
    tuning_splits: {url: "{copy}/waveform/conxuntos.dat", folder: hundreds/waveform,
      sha256: 5dcda5e02432c773be7c2f2763b895ad4057bfae7abdbb9e46953cd05f8c3570}
  hundreds/waveform-noise:
    <<: *prepared
    shape: [5000, 40, 3]
    file: {url: "{copy}/waveform-noise/waveform-noise_R.dat", folder: hundreds/waveform-noise,
      sha256: 138d12f3f3844ee6f36c1d335f5c571f0344097d54f0198121b9e1a3557a1120}
    splits: {url: "{copy}/waveform-noise/conxuntos_kfold.dat", folder: hundreds/waveform-noise,
      sha256: a93025a11a7e7cd6148bd1f459fe0a39d561db1b641c01fad4c8730048995a98}
    tuning_splits: {url: "{copy}/waveform-noise/conxuntos.dat", folder: hundreds/waveform-noise,
      sha256: 309604fce27f381857576ddf23c8989d2286b62be89ef2591fc6ac6ee0e73ae3}
  hundreds/wine:
    <<: *prepared
    shape: [178, 13, 3]
    file: {url: "{copy}/wine/wine_R.dat", folder: hundreds/wine,
      sha256: d64ee41ca819e8ac97f478b27f08c8405bc41a036d70f8db8dc4daef4f124196}
    splits: {url: "{copy}/wine/conxuntos_kfold.dat", folder: hundreds/wine,
      sha256: 2df4a29e206a015304410e89edd5443b635f3a1e8397a433a072a2025a636db9}
    tuning_splits: {url: "{copy}/wine/conxuntos.dat", folder: hundreds/wine,
      sha256: 7270a9124bac44140824c96ec6dc15a6582c4d7ee12dee3b93c5661fdf2744c7}
  hundreds/wine-quality-red:
    <<: *prepared
    shape: [1599, 11, 6]
    file: {url: "{copy}/wine-quality-red/wine-quality-red_R.dat", folder: hundreds/wine-quality-red,
      sha256: 2de64251e82e5dc1c859aac89169e49f87abac0b1a8aa87d1adbfddc15237502}
    splits: {url: "{copy}/wine-quality-red/conxuntos_kfold.dat", folder: hundreds/wine-quality-red,
      sha256: bf39661432f84ffea3af85374b36d90b86a70c6762236110fb7c5fef7b8b9f5a}
    tuning_splits: {url: "{copy}/wine-quality-red/conxuntos.dat", folder: hundreds/wine-quality-red,
      sha256: 26ffbc1e68807db0c6172bbb685486b194a8a17a60a356cc557458a498406730}
  hundreds/wine-quality-white:
    <<: *prepared
    shape: [4898, 11, 7]
    file: {url: "{copy}/wine-quality-white/wine-quality-white_R.dat", folder: hundreds/wine-quality-white,
      sha256: 93e93453d91fa157798b6afc76f51e4ae46ecd691cf6e20b16931e2a524c62bf}
    splits: {url: "{copy}/wine-quality-white/conxuntos_kfold.dat", folder: hundreds/wine-quality-white,
      sha256: 1cc28c49e545a6aff35b348cd3a722803d82c73b00d2da0a20ac983d0498c406}
    tuning_splits: {url: "{copy}/wine-quality-white/conxuntos.dat", folder: hundreds/wine-quality-white,
      sha256: cb0c3803a1d24f0608d86bad389b53a38598f0ec2f4891397365957c3089c92b}
  hundreds/yeast:
    <<: *prepared
    shape: [1484, 8, 10]
    file: {url: "{copy}/yeast/yeast_R.dat", folder: hundreds/yeast,
      sha256: ce3cd83024d2326e35a7499deab2e85c94c1ddc9d598653de8c101e857e5f0c9}
    splits: {url: "{copy}/yeast/conxuntos_kfold.dat", folder: hundreds/yeast,
      sha256: af2ff7379f10dbaf383f3451ba7f0cd1b6ed87b15148368ca83ca4dc48f1ffcc}
    tuning_splits: {url: "{copy}/yeast/conxuntos.dat", folder: hundreds/yeast,
      sha256: 94d680d5db2547bf329b5f57a143543af25a2a6ea1e163dc4ffbc8360de7a6ed}
  hundreds/zoo:
    <<: *prepared
    shape: [101, 16, 7]
    file: {url: "{copy}/zoo/zoo_R.dat", folder: hundreds/zoo,
      sha256: 73baf437d0f822db54c9bbda1c645537c82d836f70d7a8345b2fa641d7f0be68}
    splits: {url: "{copy}/zoo/conxuntos_kfold.dat", folder: hundreds/zoo,
      sha256: 8852a42cd72acf4cdb3baf91a556b49cb1b32979b120262ef2d812833a92ebdf}
    tuning_splits: {url: "{copy}/zoo/conxuntos.dat", folder: hundreds/zoo,
      sha256: 1cd98eb25cc46ea16d2e6683541737bb80f6c5cddca2e64bc65c8889294cb2dd}
