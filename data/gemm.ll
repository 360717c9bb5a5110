; ModuleID = 'gemm.hip'
source_filename = "gemm.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Inputs = type { [64 x [32 x float]], [32 x [64 x float]] }

@_ZZ4gemmPKfS0_PfjE6inputs = internal unnamed_addr addrspace(3) global %struct.Inputs undef, align 4, !dbg !0
@_ZZ4gemmPKfS0_PfjE6result = internal unnamed_addr addrspace(3) global [64 x [64 x float]] undef, align 16, !dbg !13
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z4gemmPKfS0_Pfj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef readonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 !dbg !2 {
    #dbg_value(ptr addrspace(1) %0, !271, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(ptr addrspace(1) %1, !272, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(ptr addrspace(1) %2, !273, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_value(i32 %3, !274, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
  %5 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x(), !dbg !331
    #dbg_value(i32 %5, !275, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
  %6 = tail call noundef i32 @llvm.amdgcn.workgroup.id.y(), !dbg !332
  %7 = shl i32 %6, 6, !dbg !333
    #dbg_value(i32 %7, !276, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
  %8 = tail call noundef i32 @llvm.amdgcn.workgroup.id.x(), !dbg !334
  %9 = shl i32 %8, 6, !dbg !335
    #dbg_value(i32 %9, !277, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !330)
    #dbg_declare(ptr addrspace(5) poison, !278, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !336)
    #dbg_value(i32 0, !282, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !337)
  %10 = icmp eq i32 %3, 0, !dbg !338
  %11 = lshr i32 %5, 6
  br i1 %10, label %12, label %44, !dbg !339

12:                                               ; preds = %4
  %13 = lshr i32 %5, 6, !dbg !340
  %14 = add nuw nsw i32 %5, 256, !dbg !341
  %15 = lshr i32 %14, 6, !dbg !340
  %16 = add nuw nsw i32 %5, 512, !dbg !341
  %17 = lshr i32 %16, 6, !dbg !340
  %18 = add nuw nsw i32 %5, 768, !dbg !341
  %19 = lshr i32 %18, 6, !dbg !340
  %20 = or disjoint i32 %11, 16, !dbg !340
  %21 = add nuw nsw i32 %5, 1280, !dbg !341
  %22 = lshr i32 %21, 6, !dbg !340
  %23 = add nuw nsw i32 %5, 1536, !dbg !341
  %24 = lshr i32 %23, 6, !dbg !340
  %25 = add nuw nsw i32 %5, 1792, !dbg !341
  %26 = lshr i32 %25, 6, !dbg !340
  %27 = lshr i32 %5, 6, !dbg !340
  %28 = or disjoint i32 %27, 32, !dbg !340
  %29 = add nuw nsw i32 %5, 2304, !dbg !341
  %30 = lshr i32 %29, 6, !dbg !340
  %31 = add nuw nsw i32 %5, 2560, !dbg !341
  %32 = lshr i32 %31, 6, !dbg !340
  %33 = add nuw nsw i32 %5, 2816, !dbg !341
  %34 = lshr i32 %33, 6, !dbg !340
  %35 = lshr i32 %5, 6, !dbg !340
  %36 = or disjoint i32 %35, 48, !dbg !340
  %37 = add nuw nsw i32 %5, 3328, !dbg !341
  %38 = lshr i32 %37, 6, !dbg !340
  %39 = add nuw nsw i32 %5, 3584, !dbg !341
  %40 = lshr i32 %39, 6, !dbg !340
  %41 = add nuw nsw i32 %5, 3840, !dbg !341
  %42 = lshr i32 %41, 6, !dbg !340
  %43 = and i32 %5, 63, !dbg !342
  br label %86, !dbg !339

44:                                               ; preds = %4
  %45 = and i32 %5, 63
  %46 = getelementptr inbounds nuw float, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6inputs, i32 8192), i32 %45
  %47 = and i32 %5, 63, !dbg !339
  %48 = and i32 %5, 31, !dbg !339
  %49 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6inputs, i32 %48
  %50 = or disjoint i32 %47, %9
  %51 = getelementptr inbounds nuw float, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6inputs, i32 8192), i32 %47
  %52 = add nuw nsw i32 %5, 256
  %53 = lshr i32 %52, 6
  %54 = add nuw nsw i32 %5, 512
  %55 = lshr i32 %54, 6
  %56 = add nuw nsw i32 %5, 768
  %57 = lshr i32 %56, 6
  %58 = lshr i32 %5, 6
  %59 = or disjoint i32 %58, 16
  %60 = add nuw nsw i32 %5, 1280
  %61 = lshr i32 %60, 6
  %62 = add nuw nsw i32 %5, 1536
  %63 = lshr i32 %62, 6
  %64 = add nuw nsw i32 %5, 1792
  %65 = lshr i32 %64, 6
  %66 = lshr i32 %5, 6
  %67 = or disjoint i32 %66, 32
  %68 = add nuw nsw i32 %5, 2304
  %69 = lshr i32 %68, 6
  %70 = add nuw nsw i32 %5, 2560
  %71 = lshr i32 %70, 6
  %72 = add nuw nsw i32 %5, 2816
  %73 = lshr i32 %72, 6
  %74 = lshr i32 %5, 6
  %75 = or disjoint i32 %74, 48
  %76 = add nuw nsw i32 %5, 3328
  %77 = lshr i32 %76, 6
  %78 = add nuw nsw i32 %5, 3584
  %79 = lshr i32 %78, 6
  %80 = add nuw nsw i32 %5, 3840
  %81 = lshr i32 %80, 6
  br label %82, !dbg !339

82:                                               ; preds = %44, %275
  %83 = phi i32 [ 0, %44 ], [ %276, %275 ]
  %84 = phi <16 x float> [ zeroinitializer, %44 ], [ %272, %275 ]
    #dbg_value(i32 %83, !282, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !337)
    #dbg_value(i32 %5, !284, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !343)
  %85 = or disjoint i32 %48, %83
  br label %188, !dbg !344

86:                                               ; preds = %275, %12
  %87 = phi i32 [ %43, %12 ], [ %47, %275 ], !dbg !342
  %88 = phi i32 [ %42, %12 ], [ %81, %275 ], !dbg !340
  %89 = phi i32 [ %40, %12 ], [ %79, %275 ], !dbg !340
  %90 = phi i32 [ %38, %12 ], [ %77, %275 ], !dbg !340
  %91 = phi i32 [ %36, %12 ], [ %75, %275 ], !dbg !340
  %92 = phi i32 [ %34, %12 ], [ %73, %275 ], !dbg !340
  %93 = phi i32 [ %32, %12 ], [ %71, %275 ], !dbg !340
  %94 = phi i32 [ %30, %12 ], [ %69, %275 ], !dbg !340
  %95 = phi i32 [ %28, %12 ], [ %67, %275 ], !dbg !340
  %96 = phi i32 [ %26, %12 ], [ %65, %275 ], !dbg !340
  %97 = phi i32 [ %24, %12 ], [ %63, %275 ], !dbg !340
  %98 = phi i32 [ %22, %12 ], [ %61, %275 ], !dbg !340
  %99 = phi i32 [ %20, %12 ], [ %59, %275 ], !dbg !340
  %100 = phi i32 [ %19, %12 ], [ %57, %275 ], !dbg !340
  %101 = phi i32 [ %17, %12 ], [ %55, %275 ], !dbg !340
  %102 = phi i32 [ %15, %12 ], [ %53, %275 ], !dbg !340
  %103 = phi i32 [ %13, %12 ], [ %11, %275 ], !dbg !340
  %104 = phi <16 x float> [ zeroinitializer, %12 ], [ %272, %275 ]
    #dbg_value(i32 0, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(i32 0, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 0, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %103, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
    #dbg_value(i32 %5, !303, !DIExpression(DW_OP_constu, 63, DW_OP_and, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
  %105 = extractelement <16 x float> %104, i64 0, !dbg !347
  %106 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %103, !dbg !348
  %107 = add nuw nsw i32 %103, %5, !dbg !349
  %108 = and i32 %107, 63, !dbg !350
  %109 = getelementptr inbounds nuw float, ptr addrspace(3) %106, i32 %108, !dbg !348
  store float %105, ptr addrspace(3) %109, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 1, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 256, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %102, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %110 = extractelement <16 x float> %104, i64 1, !dbg !347
  %111 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %102, !dbg !348
  %112 = add nuw nsw i32 %102, %5, !dbg !349
  %113 = and i32 %112, 63, !dbg !350
  %114 = getelementptr inbounds nuw float, ptr addrspace(3) %111, i32 %113, !dbg !348
  store float %110, ptr addrspace(3) %114, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 2, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 512, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %101, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %115 = extractelement <16 x float> %104, i64 2, !dbg !347
  %116 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %101, !dbg !348
  %117 = add nuw nsw i32 %101, %5, !dbg !349
  %118 = and i32 %117, 63, !dbg !350
  %119 = getelementptr inbounds nuw float, ptr addrspace(3) %116, i32 %118, !dbg !348
  store float %115, ptr addrspace(3) %119, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 3, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 768, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %100, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %120 = extractelement <16 x float> %104, i64 3, !dbg !347
  %121 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %100, !dbg !348
  %122 = add nuw nsw i32 %100, %5, !dbg !349
  %123 = and i32 %122, 63, !dbg !350
  %124 = getelementptr inbounds nuw float, ptr addrspace(3) %121, i32 %123, !dbg !348
  store float %120, ptr addrspace(3) %124, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 4, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 1024, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %99, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %125 = extractelement <16 x float> %104, i64 4, !dbg !347
  %126 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %99, !dbg !348
  %127 = add nuw nsw i32 %99, %5, !dbg !349
  %128 = and i32 %127, 63, !dbg !350
  %129 = getelementptr inbounds nuw float, ptr addrspace(3) %126, i32 %128, !dbg !348
  store float %125, ptr addrspace(3) %129, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 5, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 1280, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %98, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %130 = extractelement <16 x float> %104, i64 5, !dbg !347
  %131 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %98, !dbg !348
  %132 = add nuw nsw i32 %98, %5, !dbg !349
  %133 = and i32 %132, 63, !dbg !350
  %134 = getelementptr inbounds nuw float, ptr addrspace(3) %131, i32 %133, !dbg !348
  store float %130, ptr addrspace(3) %134, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 6, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 1536, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %97, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %135 = extractelement <16 x float> %104, i64 6, !dbg !347
  %136 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %97, !dbg !348
  %137 = add nuw nsw i32 %97, %5, !dbg !349
  %138 = and i32 %137, 63, !dbg !350
  %139 = getelementptr inbounds nuw float, ptr addrspace(3) %136, i32 %138, !dbg !348
  store float %135, ptr addrspace(3) %139, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 7, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 1792, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %96, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %140 = extractelement <16 x float> %104, i64 7, !dbg !347
  %141 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %96, !dbg !348
  %142 = add nuw nsw i32 %96, %5, !dbg !349
  %143 = and i32 %142, 63, !dbg !350
  %144 = getelementptr inbounds nuw float, ptr addrspace(3) %141, i32 %143, !dbg !348
  store float %140, ptr addrspace(3) %144, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 8, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 2048, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %95, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %145 = extractelement <16 x float> %104, i64 8, !dbg !347
  %146 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %95, !dbg !348
  %147 = add nuw nsw i32 %95, %5, !dbg !349
  %148 = and i32 %147, 63, !dbg !350
  %149 = getelementptr inbounds nuw float, ptr addrspace(3) %146, i32 %148, !dbg !348
  store float %145, ptr addrspace(3) %149, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 9, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 2304, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %94, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %150 = extractelement <16 x float> %104, i64 9, !dbg !347
  %151 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %94, !dbg !348
  %152 = add nuw nsw i32 %94, %5, !dbg !349
  %153 = and i32 %152, 63, !dbg !350
  %154 = getelementptr inbounds nuw float, ptr addrspace(3) %151, i32 %153, !dbg !348
  store float %150, ptr addrspace(3) %154, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 10, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 2560, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %93, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %155 = extractelement <16 x float> %104, i64 10, !dbg !347
  %156 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %93, !dbg !348
  %157 = add nuw nsw i32 %93, %5, !dbg !349
  %158 = and i32 %157, 63, !dbg !350
  %159 = getelementptr inbounds nuw float, ptr addrspace(3) %156, i32 %158, !dbg !348
  store float %155, ptr addrspace(3) %159, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 11, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 2816, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %92, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %160 = extractelement <16 x float> %104, i64 11, !dbg !347
  %161 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %92, !dbg !348
  %162 = add nuw nsw i32 %92, %5, !dbg !349
  %163 = and i32 %162, 63, !dbg !350
  %164 = getelementptr inbounds nuw float, ptr addrspace(3) %161, i32 %163, !dbg !348
  store float %160, ptr addrspace(3) %164, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 12, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 3072, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %91, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %165 = extractelement <16 x float> %104, i64 12, !dbg !347
  %166 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %91, !dbg !348
  %167 = add nuw nsw i32 %91, %5, !dbg !349
  %168 = and i32 %167, 63, !dbg !350
  %169 = getelementptr inbounds nuw float, ptr addrspace(3) %166, i32 %168, !dbg !348
  store float %165, ptr addrspace(3) %169, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 13, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 3328, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %90, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %170 = extractelement <16 x float> %104, i64 13, !dbg !347
  %171 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %90, !dbg !348
  %172 = add nuw nsw i32 %90, %5, !dbg !349
  %173 = and i32 %172, 63, !dbg !350
  %174 = getelementptr inbounds nuw float, ptr addrspace(3) %171, i32 %173, !dbg !348
  store float %170, ptr addrspace(3) %174, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 14, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 3584, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %89, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %175 = extractelement <16 x float> %104, i64 14, !dbg !347
  %176 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %89, !dbg !348
  %177 = add nuw nsw i32 %89, %5, !dbg !349
  %178 = and i32 %177, 63, !dbg !350
  %179 = getelementptr inbounds nuw float, ptr addrspace(3) %176, i32 %178, !dbg !348
  store float %175, ptr addrspace(3) %179, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 15, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
    #dbg_value(!DIArgList(i32 3840, i32 %5), !299, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !346)
    #dbg_value(i32 %88, !302, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !346)
  %180 = extractelement <16 x float> %104, i64 15, !dbg !347
  %181 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %88, !dbg !348
  %182 = add nuw nsw i32 %88, %5, !dbg !349
  %183 = and i32 %182, 63, !dbg !350
  %184 = getelementptr inbounds nuw float, ptr addrspace(3) %181, i32 %183, !dbg !348
  store float %180, ptr addrspace(3) %184, align 4, !dbg !351, !tbaa !352
    #dbg_value(i32 16, !297, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !345)
  fence syncscope("workgroup") release, !dbg !354
  tail call void @llvm.amdgcn.s.barrier(), !dbg !354
  fence syncscope("workgroup") acquire, !dbg !354
    #dbg_value(i32 %5, !304, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !355)
  %185 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6result, i32 %87
  %186 = or disjoint i32 %87, %7
  br label %279, !dbg !342

187:                                              ; preds = %188
  fence syncscope("workgroup") release, !dbg !356
  tail call void @llvm.amdgcn.s.barrier(), !dbg !356
  fence syncscope("workgroup") acquire, !dbg !356
    #dbg_value(i32 0, !288, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !357)
    #dbg_value(i32 0, !288, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !357)
  br label %208, !dbg !358

188:                                              ; preds = %82, %188
  %189 = phi i32 [ %5, %82 ], [ %206, %188 ]
    #dbg_value(i32 %189, !284, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !343)
  %190 = lshr i32 %189, 5, !dbg !359
  %191 = add nuw nsw i32 %190, %7, !dbg !362
  %192 = mul i32 %191, %3, !dbg !363
  %193 = add i32 %85, %192, !dbg !364
  %194 = zext i32 %193 to i64, !dbg !365
  %195 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %194, !dbg !365
  %196 = load float, ptr addrspace(1) %195, align 4, !dbg !365, !tbaa !352
  %197 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %49, i32 %190, !dbg !366
  store float %196, ptr addrspace(3) %197, align 4, !dbg !367, !tbaa !352
  %198 = lshr i32 %189, 6, !dbg !368
  %199 = add nuw nsw i32 %198, %83, !dbg !369
  %200 = mul i32 %199, %3, !dbg !370
  %201 = add i32 %50, %200, !dbg !371
  %202 = zext i32 %201 to i64, !dbg !372
  %203 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %202, !dbg !372
  %204 = load float, ptr addrspace(1) %203, align 4, !dbg !372, !tbaa !352
  %205 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) %51, i32 %198, !dbg !373
  store float %204, ptr addrspace(3) %205, align 4, !dbg !374, !tbaa !352
  %206 = add nuw nsw i32 %189, 256, !dbg !375
    #dbg_value(i32 %206, !284, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !343)
  %207 = icmp samesign ult i32 %189, 1792, !dbg !376
  br i1 %207, label %188, label %187, !dbg !344, !llvm.loop !377

208:                                              ; preds = %187, %208
  %209 = phi i32 [ 0, %187 ], [ %273, %208 ]
  %210 = phi <16 x float> [ %84, %187 ], [ %272, %208 ]
    #dbg_value(i32 %209, !288, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !357)
  %211 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ4gemmPKfS0_PfjE6inputs, i32 %209, !dbg !381
  %212 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) %46, i32 %209
  %213 = load float, ptr addrspace(3) %212, align 4, !tbaa !352
    #dbg_value(i32 0, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(i32 0, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 0, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %214 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %11, !dbg !384
  %215 = load float, ptr addrspace(3) %214, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 1, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 256, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %216 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %53, !dbg !384
  %217 = load float, ptr addrspace(3) %216, align 4, !dbg !384, !tbaa !352
  %218 = insertelement <2 x float> poison, float %215, i64 0, !dbg !385
  %219 = insertelement <2 x float> %218, float %217, i64 1, !dbg !385
  %220 = insertelement <2 x float> poison, float %213, i64 0, !dbg !385
    #dbg_value(i32 2, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 512, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %221 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %55, !dbg !384
  %222 = load float, ptr addrspace(3) %221, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 3, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 768, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %223 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %57, !dbg !384
  %224 = load float, ptr addrspace(3) %223, align 4, !dbg !384, !tbaa !352
  %225 = insertelement <2 x float> poison, float %222, i64 0, !dbg !385
  %226 = insertelement <2 x float> %225, float %224, i64 1, !dbg !385
    #dbg_value(i32 4, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 1024, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %227 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %59, !dbg !384
  %228 = load float, ptr addrspace(3) %227, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 5, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 1280, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %229 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %61, !dbg !384
  %230 = load float, ptr addrspace(3) %229, align 4, !dbg !384, !tbaa !352
  %231 = insertelement <2 x float> poison, float %228, i64 0, !dbg !385
  %232 = insertelement <2 x float> %231, float %230, i64 1, !dbg !385
    #dbg_value(i32 6, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 1536, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %233 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %63, !dbg !384
  %234 = load float, ptr addrspace(3) %233, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 7, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 1792, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %235 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %65, !dbg !384
  %236 = load float, ptr addrspace(3) %235, align 4, !dbg !384, !tbaa !352
  %237 = insertelement <2 x float> poison, float %234, i64 0, !dbg !385
  %238 = insertelement <2 x float> %237, float %236, i64 1, !dbg !385
    #dbg_value(i32 8, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 2048, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %239 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %67, !dbg !384
  %240 = load float, ptr addrspace(3) %239, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 9, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 2304, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %241 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %69, !dbg !384
  %242 = load float, ptr addrspace(3) %241, align 4, !dbg !384, !tbaa !352
  %243 = insertelement <2 x float> poison, float %240, i64 0, !dbg !385
  %244 = insertelement <2 x float> %243, float %242, i64 1, !dbg !385
    #dbg_value(i32 10, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 2560, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %245 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %71, !dbg !384
  %246 = load float, ptr addrspace(3) %245, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 11, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 2816, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %247 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %73, !dbg !384
  %248 = load float, ptr addrspace(3) %247, align 4, !dbg !384, !tbaa !352
  %249 = insertelement <2 x float> poison, float %246, i64 0, !dbg !385
  %250 = insertelement <2 x float> %249, float %248, i64 1, !dbg !385
    #dbg_value(i32 12, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 3072, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %251 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %75, !dbg !384
  %252 = load float, ptr addrspace(3) %251, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 13, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 3328, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %253 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %77, !dbg !384
  %254 = load float, ptr addrspace(3) %253, align 4, !dbg !384, !tbaa !352
  %255 = insertelement <2 x float> poison, float %252, i64 0, !dbg !385
  %256 = insertelement <2 x float> %255, float %254, i64 1, !dbg !385
    #dbg_value(i32 14, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 3584, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %257 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %79, !dbg !384
  %258 = load float, ptr addrspace(3) %257, align 4, !dbg !384, !tbaa !352
    #dbg_value(i32 15, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
    #dbg_value(!DIArgList(i32 3840, i32 %5), !294, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !383)
  %259 = getelementptr inbounds nuw [32 x float], ptr addrspace(3) %211, i32 %81, !dbg !384
  %260 = load float, ptr addrspace(3) %259, align 4, !dbg !384, !tbaa !352
  %261 = insertelement <2 x float> poison, float %258, i64 0, !dbg !385
  %262 = insertelement <2 x float> %261, float %260, i64 1, !dbg !385
  %263 = shufflevector <2 x float> %219, <2 x float> %226, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !386
  %264 = shufflevector <2 x float> %232, <2 x float> %238, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !386
  %265 = shufflevector <2 x float> %244, <2 x float> %250, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !386
  %266 = shufflevector <2 x float> %256, <2 x float> %262, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, !dbg !386
  %267 = shufflevector <4 x float> %263, <4 x float> %264, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, !dbg !386
  %268 = shufflevector <4 x float> %265, <4 x float> %266, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, !dbg !386
  %269 = shufflevector <8 x float> %267, <8 x float> %268, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, !dbg !386
  %270 = shufflevector <2 x float> %220, <2 x float> poison, <16 x i32> zeroinitializer, !dbg !386
  %271 = fmul contract <16 x float> %269, %270, !dbg !386
  %272 = fadd contract <16 x float> %210, %271, !dbg !386
    #dbg_value(i32 16, !290, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !382)
  %273 = add nuw nsw i32 %209, 1, !dbg !387
    #dbg_value(i32 %273, !288, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !357)
  %274 = icmp eq i32 %273, 32, !dbg !388
  br i1 %274, label %275, label %208, !dbg !358, !llvm.loop !389

275:                                              ; preds = %208
  fence syncscope("workgroup") release, !dbg !391
  tail call void @llvm.amdgcn.s.barrier(), !dbg !391
  fence syncscope("workgroup") acquire, !dbg !391
  %276 = add i32 %83, 32, !dbg !392
    #dbg_value(i32 %276, !282, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !337)
  %277 = icmp ult i32 %276, %3, !dbg !338
  br i1 %277, label %82, label %86, !dbg !339, !llvm.loop !393

278:                                              ; preds = %279
  ret void, !dbg !395

279:                                              ; preds = %86, %279
  %280 = phi i32 [ %5, %86 ], [ %291, %279 ]
    #dbg_value(i32 %280, !304, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !355)
  %281 = lshr i32 %280, 6, !dbg !396
    #dbg_value(i32 %281, !306, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !397)
    #dbg_value(i32 %280, !309, !DIExpression(DW_OP_constu, 63, DW_OP_and, DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !397)
  %282 = add nuw nsw i32 %281, %280, !dbg !398
  %283 = and i32 %282, 63, !dbg !399
  %284 = getelementptr inbounds nuw float, ptr addrspace(3) %185, i32 %283, !dbg !400
  %285 = load float, ptr addrspace(3) %284, align 4, !dbg !400, !tbaa !352
  %286 = add nuw nsw i32 %281, %9, !dbg !401
  %287 = mul i32 %286, %3, !dbg !402
  %288 = add i32 %186, %287, !dbg !403
  %289 = zext i32 %288 to i64, !dbg !404
  %290 = getelementptr inbounds nuw float, ptr addrspace(1) %2, i64 %289, !dbg !404
  store float %285, ptr addrspace(1) %290, align 4, !dbg !405, !tbaa !352
  %291 = add nuw nsw i32 %280, 256, !dbg !406
    #dbg_value(i32 %291, !304, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !355)
  %292 = icmp samesign ult i32 %280, 3840, !dbg !407
  br i1 %292, label %279, label %278, !dbg !342, !llvm.loop !408
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #2

attributes #0 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn }

!llvm.dbg.cu = !{!11}
!llvm.module.flags = !{!319, !320, !321, !322, !323, !324}
!llvm.ident = !{!325}
!llvm.errno.tbaa = !{!326}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "inputs", scope: !2, file: !3, line: 15, type: !310, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "gemm", linkageName: "_Z4gemmPKfS0_Pfj", scope: !3, file: !3, line: 14, type: !4, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, retainedNodes: !270)
!3 = !DIFile(filename: "gemm.hip", directory: ".", checksumkind: CSK_MD5, checksum: "2e0c7514c1f154f9d139e91c96895fec")
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6, !6, !9, !10}
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!7 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!11 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !12, imports: !40, splitDebugInlining: false, nameTableKind: None)
!12 = !{!0, !13, !18, !21, !23, !29, !33}
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!14 = distinct !DIGlobalVariable(name: "result", scope: !2, file: !3, line: 16, type: !15, isLocal: true, isDefinition: true)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 131072, elements: !16)
!16 = !{!17, !17}
!17 = !DISubrange(count: 64)
!18 = !DIGlobalVariableExpression(var: !19, expr: !DIExpression(DW_OP_constu, 256, DW_OP_stack_value))
!19 = distinct !DIGlobalVariable(name: "THREADS", scope: !11, file: !3, line: 10, type: !20, isLocal: true, isDefinition: true)
!20 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !10)
!21 = !DIGlobalVariableExpression(var: !22, expr: !DIExpression(DW_OP_constu, 16, DW_OP_stack_value))
!22 = distinct !DIGlobalVariable(name: "EACH", scope: !11, file: !3, line: 10, type: !20, isLocal: true, isDefinition: true)
!23 = !DIGlobalVariableExpression(var: !24, expr: !DIExpression())
!24 = distinct !DIGlobalVariable(name: "threadIdx", linkageName: "_ZL9threadIdx", scope: !11, file: !25, line: 22, type: !26, isLocal: true, isDefinition: true)
!25 = !DIFile(filename: "../ldsviz/inputs/include/hip/device_functions.h", directory: ".")
!26 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !27)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ldsviz_threadIdx", file: !25, line: 22, size: 8, flags: DIFlagTypePassByValue, elements: !28, identifier: "_ZTS16ldsviz_threadIdx")
!28 = !{}
!29 = !DIGlobalVariableExpression(var: !30, expr: !DIExpression())
!30 = distinct !DIGlobalVariable(name: "blockIdx", linkageName: "_ZL8blockIdx", scope: !11, file: !25, line: 23, type: !31, isLocal: true, isDefinition: true)
!31 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !32)
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ldsviz_blockIdx", file: !25, line: 23, size: 8, flags: DIFlagTypePassByValue, elements: !28, identifier: "_ZTS15ldsviz_blockIdx")
!33 = !DIGlobalVariableExpression(var: !34, expr: !DIExpression())
!34 = distinct !DIGlobalVariable(scope: null, file: !25, line: 54, type: !35, isLocal: true, isDefinition: true)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !36, size: 80, elements: !38)
!36 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !37)
!37 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!38 = !{!39}
!39 = !DISubrange(count: 10)
!40 = !{!41, !47, !49, !51, !53, !55, !57, !59, !61, !65, !67, !69, !71, !73, !75, !77, !79, !81, !83, !85, !87, !89, !91, !93, !95, !97, !99, !101, !103, !105, !107, !109, !111, !113, !115, !117, !119, !121, !123, !125, !127, !129, !131, !133, !135, !137, !139, !141, !143, !145, !147, !149, !151, !153, !155, !157, !159, !161, !163, !168, !170, !175, !177, !182, !187, !189, !191, !193, !198, !202, !204, !206, !211, !215, !219, !223, !227, !231, !235, !240, !244, !254, !258, !262, !266}
!41 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !43, file: !44, line: 41)
!42 = !DINamespace(name: "std", scope: null)
!43 = !DISubprogram(name: "fabsf", linkageName: "_ZL5fabsff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!44 = !DIFile(filename: "../ldsviz/inputs/include/hip/math_functions.h", directory: ".")
!45 = !DISubroutineType(types: !46)
!46 = !{!8, !8}
!47 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !48, file: !44, line: 41)
!48 = !DISubprogram(name: "sqrtf", linkageName: "_ZL5sqrtff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!49 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !50, file: !44, line: 41)
!50 = !DISubprogram(name: "floorf", linkageName: "_ZL6floorff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!51 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !52, file: !44, line: 41)
!52 = !DISubprogram(name: "ceilf", linkageName: "_ZL5ceilff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!53 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !54, file: !44, line: 41)
!54 = !DISubprogram(name: "truncf", linkageName: "_ZL6truncff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!55 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !56, file: !44, line: 41)
!56 = !DISubprogram(name: "rintf", linkageName: "_ZL5rintff", scope: !44, file: !44, line: 41, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!57 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !58, file: !44, line: 42)
!58 = !DISubprogram(name: "nearbyintf", linkageName: "_ZL10nearbyintff", scope: !44, file: !44, line: 42, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!59 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !60, file: !44, line: 42)
!60 = !DISubprogram(name: "roundf", linkageName: "_ZL6roundff", scope: !44, file: !44, line: 42, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!61 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !62, file: !44, line: 44)
!62 = !DISubprogram(name: "fminf", linkageName: "_ZL5fminfff", scope: !44, file: !44, line: 44, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!63 = !DISubroutineType(types: !64)
!64 = !{!8, !8, !8}
!65 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !66, file: !44, line: 44)
!66 = !DISubprogram(name: "fmaxf", linkageName: "_ZL5fmaxfff", scope: !44, file: !44, line: 44, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!67 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !68, file: !44, line: 44)
!68 = !DISubprogram(name: "fmodf", linkageName: "_ZL5fmodfff", scope: !44, file: !44, line: 44, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!69 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !70, file: !44, line: 44)
!70 = !DISubprogram(name: "copysignf", linkageName: "_ZL9copysignfff", scope: !44, file: !44, line: 44, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!71 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !72, file: !44, line: 46)
!72 = !DISubprogram(name: "expf", linkageName: "_ZL4expff", scope: !44, file: !44, line: 46, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!73 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !74, file: !44, line: 46)
!74 = !DISubprogram(name: "exp2f", linkageName: "_ZL5exp2ff", scope: !44, file: !44, line: 46, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!75 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !76, file: !44, line: 46)
!76 = !DISubprogram(name: "logf", linkageName: "_ZL4logff", scope: !44, file: !44, line: 46, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!77 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !78, file: !44, line: 46)
!78 = !DISubprogram(name: "log2f", linkageName: "_ZL5log2ff", scope: !44, file: !44, line: 46, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!79 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !80, file: !44, line: 46)
!80 = !DISubprogram(name: "log10f", linkageName: "_ZL6log10ff", scope: !44, file: !44, line: 46, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!81 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !82, file: !44, line: 47)
!82 = !DISubprogram(name: "sinf", linkageName: "_ZL4sinff", scope: !44, file: !44, line: 47, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!83 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !84, file: !44, line: 47)
!84 = !DISubprogram(name: "cosf", linkageName: "_ZL4cosff", scope: !44, file: !44, line: 47, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!85 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !86, file: !44, line: 49)
!86 = !DISubprogram(name: "powf", linkageName: "_ZL4powfff", scope: !44, file: !44, line: 49, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!87 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !88, file: !44, line: 50)
!88 = !DISubprogram(name: "rsqrtf", linkageName: "_ZL6rsqrtff", scope: !44, file: !44, line: 50, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!89 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !90, file: !44, line: 51)
!90 = !DISubprogram(name: "cbrtf", linkageName: "_ZL5cbrtff", scope: !44, file: !44, line: 51, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!91 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !92, file: !44, line: 52)
!92 = !DISubprogram(name: "rcbrtf", linkageName: "_ZL6rcbrtff", scope: !44, file: !44, line: 52, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!93 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !94, file: !44, line: 53)
!94 = !DISubprogram(name: "exp10f", linkageName: "_ZL6exp10ff", scope: !44, file: !44, line: 53, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!95 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !96, file: !44, line: 54)
!96 = !DISubprogram(name: "expm1f", linkageName: "_ZL6expm1ff", scope: !44, file: !44, line: 54, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!97 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !98, file: !44, line: 55)
!98 = !DISubprogram(name: "log1pf", linkageName: "_ZL6log1pff", scope: !44, file: !44, line: 55, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!99 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !100, file: !44, line: 56)
!100 = !DISubprogram(name: "logbf", linkageName: "_ZL5logbff", scope: !44, file: !44, line: 56, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!101 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !102, file: !44, line: 57)
!102 = !DISubprogram(name: "tanf", linkageName: "_ZL4tanff", scope: !44, file: !44, line: 57, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!103 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !104, file: !44, line: 58)
!104 = !DISubprogram(name: "sinpif", linkageName: "_ZL6sinpiff", scope: !44, file: !44, line: 58, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!105 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !106, file: !44, line: 59)
!106 = !DISubprogram(name: "cospif", linkageName: "_ZL6cospiff", scope: !44, file: !44, line: 59, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!107 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !108, file: !44, line: 60)
!108 = !DISubprogram(name: "sinhf", linkageName: "_ZL5sinhff", scope: !44, file: !44, line: 60, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!109 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !110, file: !44, line: 61)
!110 = !DISubprogram(name: "coshf", linkageName: "_ZL5coshff", scope: !44, file: !44, line: 61, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!111 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !112, file: !44, line: 62)
!112 = !DISubprogram(name: "tanhf", linkageName: "_ZL5tanhff", scope: !44, file: !44, line: 62, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!113 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !114, file: !44, line: 63)
!114 = !DISubprogram(name: "asinhf", linkageName: "_ZL6asinhff", scope: !44, file: !44, line: 63, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!115 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !116, file: !44, line: 64)
!116 = !DISubprogram(name: "acoshf", linkageName: "_ZL6acoshff", scope: !44, file: !44, line: 64, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!117 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !118, file: !44, line: 65)
!118 = !DISubprogram(name: "atanhf", linkageName: "_ZL6atanhff", scope: !44, file: !44, line: 65, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!119 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !120, file: !44, line: 67)
!120 = !DISubprogram(name: "asinf", linkageName: "_ZL5asinff", scope: !44, file: !44, line: 67, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!121 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !122, file: !44, line: 67)
!122 = !DISubprogram(name: "acosf", linkageName: "_ZL5acosff", scope: !44, file: !44, line: 67, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!123 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !124, file: !44, line: 67)
!124 = !DISubprogram(name: "atanf", linkageName: "_ZL5atanff", scope: !44, file: !44, line: 67, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!125 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !126, file: !44, line: 67)
!126 = !DISubprogram(name: "erff", linkageName: "_ZL4erfff", scope: !44, file: !44, line: 67, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!127 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !128, file: !44, line: 67)
!128 = !DISubprogram(name: "erfcf", linkageName: "_ZL5erfcff", scope: !44, file: !44, line: 67, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!129 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !130, file: !44, line: 68)
!130 = !DISubprogram(name: "erfcxf", linkageName: "_ZL6erfcxff", scope: !44, file: !44, line: 68, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!131 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !132, file: !44, line: 68)
!132 = !DISubprogram(name: "erfinvf", linkageName: "_ZL7erfinvff", scope: !44, file: !44, line: 68, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!133 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !134, file: !44, line: 68)
!134 = !DISubprogram(name: "erfcinvf", linkageName: "_ZL8erfcinvff", scope: !44, file: !44, line: 68, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!135 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !136, file: !44, line: 68)
!136 = !DISubprogram(name: "normcdff", linkageName: "_ZL8normcdfff", scope: !44, file: !44, line: 68, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!137 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !138, file: !44, line: 68)
!138 = !DISubprogram(name: "normcdfinvf", linkageName: "_ZL11normcdfinvff", scope: !44, file: !44, line: 68, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!139 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !140, file: !44, line: 69)
!140 = !DISubprogram(name: "lgammaf", linkageName: "_ZL7lgammaff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!141 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !142, file: !44, line: 69)
!142 = !DISubprogram(name: "tgammaf", linkageName: "_ZL7tgammaff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!143 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !144, file: !44, line: 69)
!144 = !DISubprogram(name: "j0f", linkageName: "_ZL3j0ff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!145 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !146, file: !44, line: 69)
!146 = !DISubprogram(name: "j1f", linkageName: "_ZL3j1ff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!147 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !148, file: !44, line: 69)
!148 = !DISubprogram(name: "y0f", linkageName: "_ZL3y0ff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!149 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !150, file: !44, line: 69)
!150 = !DISubprogram(name: "y1f", linkageName: "_ZL3y1ff", scope: !44, file: !44, line: 69, type: !45, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!151 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !152, file: !44, line: 70)
!152 = !DISubprogram(name: "atan2f", linkageName: "_ZL6atan2fff", scope: !44, file: !44, line: 70, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!153 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !154, file: !44, line: 71)
!154 = !DISubprogram(name: "hypotf", linkageName: "_ZL6hypotfff", scope: !44, file: !44, line: 71, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!155 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !156, file: !44, line: 72)
!156 = !DISubprogram(name: "rhypotf", linkageName: "_ZL7rhypotfff", scope: !44, file: !44, line: 72, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!157 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !158, file: !44, line: 73)
!158 = !DISubprogram(name: "fdimf", linkageName: "_ZL5fdimfff", scope: !44, file: !44, line: 73, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!159 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !160, file: !44, line: 74)
!160 = !DISubprogram(name: "remainderf", linkageName: "_ZL10remainderfff", scope: !44, file: !44, line: 74, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!161 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !162, file: !44, line: 75)
!162 = !DISubprogram(name: "nextafterf", linkageName: "_ZL10nextafterfff", scope: !44, file: !44, line: 75, type: !63, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!163 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !164, file: !44, line: 76)
!164 = !DISubprogram(name: "lrintf", linkageName: "_ZL6lrintff", scope: !44, file: !44, line: 76, type: !165, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!165 = !DISubroutineType(types: !166)
!166 = !{!167, !8}
!167 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!168 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !169, file: !44, line: 77)
!169 = !DISubprogram(name: "lroundf", linkageName: "_ZL7lroundff", scope: !44, file: !44, line: 77, type: !165, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!170 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !171, file: !44, line: 78)
!171 = !DISubprogram(name: "llrintf", linkageName: "_ZL7llrintff", scope: !44, file: !44, line: 78, type: !172, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!172 = !DISubroutineType(types: !173)
!173 = !{!174, !8}
!174 = !DIBasicType(name: "long long", size: 64, encoding: DW_ATE_signed)
!175 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !176, file: !44, line: 79)
!176 = !DISubprogram(name: "llroundf", linkageName: "_ZL8llroundff", scope: !44, file: !44, line: 79, type: !172, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!177 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !178, file: !44, line: 80)
!178 = !DISubprogram(name: "ilogbf", linkageName: "_ZL6ilogbff", scope: !44, file: !44, line: 80, type: !179, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!179 = !DISubroutineType(types: !180)
!180 = !{!181, !8}
!181 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!182 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !183, file: !44, line: 81)
!183 = !DISubprogram(name: "isnanf", linkageName: "_ZL6isnanff", scope: !44, file: !44, line: 81, type: !184, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!184 = !DISubroutineType(types: !185)
!185 = !{!186, !8}
!186 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!187 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !188, file: !44, line: 82)
!188 = !DISubprogram(name: "isinff", linkageName: "_ZL6isinfff", scope: !44, file: !44, line: 82, type: !184, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!189 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !190, file: !44, line: 83)
!190 = !DISubprogram(name: "isfinitef", linkageName: "_ZL9isfiniteff", scope: !44, file: !44, line: 83, type: !184, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!191 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !192, file: !44, line: 84)
!192 = !DISubprogram(name: "signbitf", linkageName: "_ZL8signbitff", scope: !44, file: !44, line: 84, type: !184, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!193 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !194, file: !44, line: 85)
!194 = !DISubprogram(name: "ldexp", linkageName: "_ZL5ldexpdi", scope: !44, file: !44, line: 85, type: !195, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!195 = !DISubroutineType(types: !196)
!196 = !{!197, !197, !181}
!197 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!198 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !199, file: !44, line: 85)
!199 = !DISubprogram(name: "ldexpf", linkageName: "_ZL6ldexpffi", scope: !44, file: !44, line: 85, type: !200, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!200 = !DISubroutineType(types: !201)
!201 = !{!8, !8, !181}
!202 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !203, file: !44, line: 86)
!203 = !DISubprogram(name: "scalbn", linkageName: "_ZL6scalbndi", scope: !44, file: !44, line: 86, type: !195, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!204 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !205, file: !44, line: 86)
!205 = !DISubprogram(name: "scalbnf", linkageName: "_ZL7scalbnffi", scope: !44, file: !44, line: 86, type: !200, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!206 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !207, file: !44, line: 87)
!207 = !DISubprogram(name: "frexp", linkageName: "_ZL5frexpdPi", scope: !44, file: !44, line: 87, type: !208, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!208 = !DISubroutineType(types: !209)
!209 = !{!197, !197, !210}
!210 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !181, size: 64, dwarfAddressSpace: 1)
!211 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !212, file: !44, line: 87)
!212 = !DISubprogram(name: "frexpf", linkageName: "_ZL6frexpffPi", scope: !44, file: !44, line: 87, type: !213, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!213 = !DISubroutineType(types: !214)
!214 = !{!8, !8, !210}
!215 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !216, file: !44, line: 105)
!216 = !DISubprogram(name: "abs", linkageName: "_ZL3absd", scope: !44, file: !44, line: 103, type: !217, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!217 = !DISubroutineType(types: !218)
!218 = !{!197, !197}
!219 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !220, file: !44, line: 105)
!220 = !DISubprogram(name: "labs", linkageName: "_ZL4labsl", scope: !44, file: !44, line: 104, type: !221, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!221 = !DISubroutineType(types: !222)
!222 = !{!167, !167}
!223 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !224, file: !44, line: 105)
!224 = !DISubprogram(name: "llabs", linkageName: "_ZL5llabsx", scope: !44, file: !44, line: 104, type: !225, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!225 = !DISubroutineType(types: !226)
!226 = !{!174, !174}
!227 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !228, file: !44, line: 105)
!228 = !DISubprogram(name: "fma", linkageName: "_ZL3fmaddd", scope: !44, file: !44, line: 90, type: !229, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!229 = !DISubroutineType(types: !230)
!230 = !{!197, !197, !197, !197}
!231 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !232, file: !44, line: 105)
!232 = !DISubprogram(name: "fmaf", linkageName: "_ZL4fmaffff", scope: !44, file: !44, line: 90, type: !233, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!233 = !DISubroutineType(types: !234)
!234 = !{!8, !8, !8, !8}
!235 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !236, file: !44, line: 105)
!236 = !DISubprogram(name: "modf", linkageName: "_ZL4modfdPd", scope: !44, file: !44, line: 94, type: !237, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!237 = !DISubroutineType(types: !238)
!238 = !{!197, !197, !239}
!239 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !197, size: 64, dwarfAddressSpace: 1)
!240 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !241, file: !44, line: 105)
!241 = !DISubprogram(name: "modff", linkageName: "_ZL5modfffPf", scope: !44, file: !44, line: 94, type: !242, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!242 = !DISubroutineType(types: !243)
!243 = !{!8, !8, !9}
!244 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !245, file: !25, line: 201)
!245 = !DISubprogram(name: "memcpy", linkageName: "_ZL6memcpyPvPKvm", scope: !25, file: !25, line: 184, type: !246, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!246 = !DISubroutineType(types: !247)
!247 = !{!248, !248, !249, !251}
!248 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 1)
!249 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !250, size: 64, dwarfAddressSpace: 1)
!250 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!251 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !252, line: 30, baseType: !253)
!252 = !DIFile(filename: "../ldsviz/inputs/include/hip/hip_common.h", directory: ".")
!253 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!254 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !255, file: !25, line: 201)
!255 = !DISubprogram(name: "memset", linkageName: "_ZL6memsetPvim", scope: !25, file: !25, line: 185, type: !256, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!256 = !DISubroutineType(types: !257)
!257 = !{!248, !248, !181, !251}
!258 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !259, file: !25, line: 201)
!259 = !DISubprogram(name: "malloc", linkageName: "_ZL6mallocm", scope: !25, file: !25, line: 199, type: !260, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!260 = !DISubroutineType(types: !261)
!261 = !{!248, !251}
!262 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !263, file: !25, line: 201)
!263 = !DISubprogram(name: "free", linkageName: "_ZL4freePv", scope: !25, file: !25, line: 200, type: !264, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!264 = !DISubroutineType(types: !265)
!265 = !{null, !248}
!266 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !42, entity: !267, file: !25, line: 201)
!267 = !DISubprogram(name: "abort", linkageName: "_ZL5abortv", scope: !25, file: !25, line: 183, type: !268, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!268 = !DISubroutineType(types: !269)
!269 = !{null}
!270 = !{!271, !272, !273, !274, !275, !276, !277, !278, !282, !284, !288, !290, !294, !297, !299, !302, !303, !304, !306, !309}
!271 = !DILocalVariable(name: "a", arg: 1, scope: !2, file: !3, line: 14, type: !6)
!272 = !DILocalVariable(name: "b", arg: 2, scope: !2, file: !3, line: 14, type: !6)
!273 = !DILocalVariable(name: "out", arg: 3, scope: !2, file: !3, line: 14, type: !9)
!274 = !DILocalVariable(name: "n", arg: 4, scope: !2, file: !3, line: 14, type: !10)
!275 = !DILocalVariable(name: "me", scope: !2, file: !3, line: 17, type: !20)
!276 = !DILocalVariable(name: "top", scope: !2, file: !3, line: 17, type: !20)
!277 = !DILocalVariable(name: "left", scope: !2, file: !3, line: 17, type: !20)
!278 = !DILocalVariable(name: "sums", scope: !2, file: !3, line: 18, type: !279)
!279 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 512, elements: !280)
!280 = !{!281}
!281 = !DISubrange(count: 16)
!282 = !DILocalVariable(name: "start", scope: !283, file: !3, line: 20, type: !10)
!283 = distinct !DILexicalBlock(scope: !2, file: !3, line: 20, column: 3)
!284 = !DILocalVariable(name: "i", scope: !285, file: !3, line: 21, type: !10)
!285 = distinct !DILexicalBlock(scope: !286, file: !3, line: 21, column: 5)
!286 = distinct !DILexicalBlock(scope: !287, file: !3, line: 20, column: 55)
!287 = distinct !DILexicalBlock(scope: !283, file: !3, line: 20, column: 3)
!288 = !DILocalVariable(name: "k", scope: !289, file: !3, line: 26, type: !10)
!289 = distinct !DILexicalBlock(scope: !286, file: !3, line: 26, column: 5)
!290 = !DILocalVariable(name: "e", scope: !291, file: !3, line: 28, type: !10)
!291 = distinct !DILexicalBlock(scope: !292, file: !3, line: 28, column: 7)
!292 = distinct !DILexicalBlock(scope: !293, file: !3, line: 26, column: 42)
!293 = distinct !DILexicalBlock(scope: !289, file: !3, line: 26, column: 5)
!294 = !DILocalVariable(name: "i", scope: !295, file: !3, line: 29, type: !20)
!295 = distinct !DILexicalBlock(scope: !296, file: !3, line: 28, column: 43)
!296 = distinct !DILexicalBlock(scope: !291, file: !3, line: 28, column: 7)
!297 = !DILocalVariable(name: "e", scope: !298, file: !3, line: 37, type: !10)
!298 = distinct !DILexicalBlock(scope: !2, file: !3, line: 37, column: 3)
!299 = !DILocalVariable(name: "i", scope: !300, file: !3, line: 38, type: !20)
!300 = distinct !DILexicalBlock(scope: !301, file: !3, line: 37, column: 39)
!301 = distinct !DILexicalBlock(scope: !298, file: !3, line: 37, column: 3)
!302 = !DILocalVariable(name: "y", scope: !300, file: !3, line: 38, type: !20)
!303 = !DILocalVariable(name: "x", scope: !300, file: !3, line: 38, type: !20)
!304 = !DILocalVariable(name: "i", scope: !305, file: !3, line: 42, type: !10)
!305 = distinct !DILexicalBlock(scope: !2, file: !3, line: 42, column: 3)
!306 = !DILocalVariable(name: "y", scope: !307, file: !3, line: 43, type: !20)
!307 = distinct !DILexicalBlock(scope: !308, file: !3, line: 42, column: 56)
!308 = distinct !DILexicalBlock(scope: !305, file: !3, line: 42, column: 3)
!309 = !DILocalVariable(name: "x", scope: !307, file: !3, line: 43, type: !20)
!310 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Inputs", file: !3, line: 12, size: 131072, flags: DIFlagTypePassByValue, elements: !311, identifier: "_ZTS6Inputs")
!311 = !{!312, !316}
!312 = !DIDerivedType(tag: DW_TAG_member, name: "a", scope: !310, file: !3, line: 12, baseType: !313, size: 65536)
!313 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 65536, elements: !314)
!314 = !{!17, !315}
!315 = !DISubrange(count: 32)
!316 = !DIDerivedType(tag: DW_TAG_member, name: "b", scope: !310, file: !3, line: 12, baseType: !317, size: 65536, offset: 65536)
!317 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 65536, elements: !318)
!318 = !{!315, !17}
!319 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!320 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!321 = !{i32 7, !"Dwarf Version", i32 5}
!322 = !{i32 2, !"Debug Info Version", i32 3}
!323 = !{i32 1, !"wchar_size", i32 4}
!324 = !{i32 8, !"PIC Level", i32 2}
!325 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!326 = !{!327, !327, i64 0}
!327 = !{!"int", !328, i64 0}
!328 = !{!"omnipotent char", !329, i64 0}
!329 = !{!"Simple C++ TBAA"}
!330 = !DILocation(line: 0, scope: !2)
!331 = !DILocation(line: 17, column: 23, scope: !2)
!332 = !DILocation(line: 17, column: 42, scope: !2)
!333 = !DILocation(line: 17, column: 53, scope: !2)
!334 = !DILocation(line: 17, column: 68, scope: !2)
!335 = !DILocation(line: 17, column: 79, scope: !2)
!336 = !DILocation(line: 18, column: 9, scope: !2)
!337 = !DILocation(line: 0, scope: !283)
!338 = !DILocation(line: 20, column: 34, scope: !287)
!339 = !DILocation(line: 20, column: 3, scope: !283)
!340 = !DILocation(line: 38, column: 48, scope: !300)
!341 = !DILocation(line: 38, column: 36, scope: !300)
!342 = !DILocation(line: 42, column: 3, scope: !305)
!343 = !DILocation(line: 0, scope: !285)
!344 = !DILocation(line: 21, column: 5, scope: !285)
!345 = !DILocation(line: 0, scope: !298)
!346 = !DILocation(line: 0, scope: !300)
!347 = !DILocation(line: 39, column: 33, scope: !300)
!348 = !DILocation(line: 39, column: 5, scope: !300)
!349 = !DILocation(line: 39, column: 18, scope: !300)
!350 = !DILocation(line: 39, column: 23, scope: !300)
!351 = !DILocation(line: 39, column: 31, scope: !300)
!352 = !{!353, !353, i64 0}
!353 = !{!"float", !328, i64 0}
!354 = !DILocation(line: 41, column: 3, scope: !2)
!355 = !DILocation(line: 0, scope: !305)
!356 = !DILocation(line: 25, column: 5, scope: !286)
!357 = !DILocation(line: 0, scope: !289)
!358 = !DILocation(line: 26, column: 5, scope: !289)
!359 = !DILocation(line: 22, column: 51, scope: !360)
!360 = distinct !DILexicalBlock(scope: !361, file: !3, line: 21, column: 59)
!361 = distinct !DILexicalBlock(scope: !285, file: !3, line: 21, column: 5)
!362 = !DILocation(line: 22, column: 47, scope: !360)
!363 = !DILocation(line: 22, column: 60, scope: !360)
!364 = !DILocation(line: 22, column: 72, scope: !360)
!365 = !DILocation(line: 22, column: 40, scope: !360)
!366 = !DILocation(line: 22, column: 7, scope: !360)
!367 = !DILocation(line: 22, column: 38, scope: !360)
!368 = !DILocation(line: 23, column: 51, scope: !360)
!369 = !DILocation(line: 23, column: 47, scope: !360)
!370 = !DILocation(line: 23, column: 59, scope: !360)
!371 = !DILocation(line: 23, column: 70, scope: !360)
!372 = !DILocation(line: 23, column: 38, scope: !360)
!373 = !DILocation(line: 23, column: 7, scope: !360)
!374 = !DILocation(line: 23, column: 36, scope: !360)
!375 = !DILocation(line: 21, column: 47, scope: !361)
!376 = !DILocation(line: 21, column: 29, scope: !361)
!377 = distinct !{!377, !344, !378, !379, !380}
!378 = !DILocation(line: 24, column: 5, scope: !285)
!379 = !{!"llvm.loop.mustprogress"}
!380 = !{!"llvm.loop.unroll.disable"}
!381 = !DILocation(line: 28, column: 7, scope: !291)
!382 = !DILocation(line: 0, scope: !291)
!383 = !DILocation(line: 0, scope: !295)
!384 = !DILocation(line: 30, column: 20, scope: !295)
!385 = !DILocation(line: 30, column: 42, scope: !295)
!386 = !DILocation(line: 30, column: 17, scope: !295)
!387 = !DILocation(line: 26, column: 38, scope: !293)
!388 = !DILocation(line: 26, column: 28, scope: !293)
!389 = distinct !{!389, !358, !390, !379, !380}
!390 = !DILocation(line: 32, column: 5, scope: !289)
!391 = !DILocation(line: 33, column: 5, scope: !286)
!392 = !DILocation(line: 20, column: 45, scope: !287)
!393 = distinct !{!393, !339, !394, !379, !380}
!394 = !DILocation(line: 34, column: 3, scope: !283)
!395 = !DILocation(line: 46, column: 1, scope: !2)
!396 = !DILocation(line: 43, column: 26, scope: !307)
!397 = !DILocation(line: 0, scope: !307)
!398 = !DILocation(line: 44, column: 50, scope: !307)
!399 = !DILocation(line: 44, column: 55, scope: !307)
!400 = !DILocation(line: 44, column: 37, scope: !307)
!401 = !DILocation(line: 44, column: 15, scope: !307)
!402 = !DILocation(line: 44, column: 20, scope: !307)
!403 = !DILocation(line: 44, column: 30, scope: !307)
!404 = !DILocation(line: 44, column: 5, scope: !307)
!405 = !DILocation(line: 44, column: 35, scope: !307)
!406 = !DILocation(line: 42, column: 44, scope: !308)
!407 = !DILocation(line: 42, column: 27, scope: !308)
!408 = distinct !{!408, !342, !409, !379, !380}
!409 = !DILocation(line: 45, column: 3, scope: !305)
